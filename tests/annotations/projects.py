"""Small brat projects, written out or invented."""

from hypothesis import strategies as st

TEXT = "Farmers blocked the road to Quito. The farmers of Quito asked the ministry for talks.\n"


def entity(number, label, *spans, text=TEXT):
    offsets = ";".join(f"{start} {end}" for start, end in spans)
    return f"T{number}\t{label} {offsets}\t{' '.join(text[start:end] for start, end in spans)}"


def relation(number, label, first, second):
    return f"R{number}\t{label} Arg1:T{first} Arg2:T{second}"


def write_project(folder, document="doc", text=TEXT, **annotators):
    for who, lines in annotators.items():
        path = folder / who / document
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_name(f"{path.name}.txt").write_bytes(text.encode())
        path.with_name(f"{path.name}.ann").write_bytes("".join(f"{line}\n" for line in lines).encode())
    return folder


@st.composite
def annotation_lines(draw):
    """Crowded into a few words, so that many marks compete for a partner."""
    span = st.tuples(st.integers(0, 6), st.integers(7, 14))
    more = st.lists(st.tuples(st.integers(16, 18), st.integers(19, 22)), max_size=1)
    marks = draw(st.lists(st.tuples(st.sampled_from("ab"), span, more), max_size=8))
    lines = [entity(number, label, first, *rest) for number, (label, first, rest) in enumerate(marks)]
    ends = st.integers(0, max(len(marks) - 1, 0))
    links = draw(st.lists(st.tuples(st.sampled_from("rs"), ends, ends), max_size=6 * bool(marks)))
    return lines + [relation(number, *link) for number, link in enumerate(links)]
