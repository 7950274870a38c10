"""Sums up the evidence for each candidate tag as a few numbers, which `weighing` then weighs."""

import numpy as np

from event_detection.arrays import Bools, Floats, Ints
from event_detection.tags.evidence import PHRASE, SEVERAL, WORD, Evidence

Clues = dict[str, Floats | Ints | Bools]


def smoothed(count: Ints, out_of: Ints) -> Floats:
    """A confidence as if two more texts had spoken against it, so that 1 of 1 counts for less than 30 of 40."""
    return count / (out_of + 2)


def clues_of(evidence: Evidence) -> Clues:
    rules, names = rule_clues(evidence), name_clues(evidence)
    named, text = evidence.named, evidence.text
    tag_size = np.log1p(evidence.tag_count)
    return {
        "base": np.ones(len(text)),
        **rules,
        **names,
        # The name is usually one of the words, so rules add less to it.
        "named_and_word": named * rules["best_word_root"],
        "named_and_phrase": named * rules["best_phrase"],
        "named_and_mean": named * rules["mean_word"],
        "tag_size_and_mean": tag_size * rules["mean_word"],
        "tag_size": tag_size,
        "text_length": np.log1p(evidence.text_terms),
        # A text has only so many tags.
        "rival_rules": np.log(sum_of_others(np.square(rules["best_word"]), text) + 0.05),
        "rival_names": np.log(sum_of_others(named * name_confidence(evidence), text) + 0.3),
    }


def rule_clues(evidence: Evidence) -> Clues:
    fired, size = evidence.firings, len(evidence.text)
    confidence = smoothed(fired.count, fired.word_count)
    word, phrase, several = (np.flatnonzero(fired.kind == kind) for kind in (WORD, PHRASE, SEVERAL))
    best_word, best_phrase, best_of_several = (
        largest(confidence[each], fired.candidate[each], size) for each in (word, phrase, several)
    )
    candidate, antecedent, confidence = fired.candidate[word], fired.antecedent[word], confidence[word]
    count, word_count, tag_count = fired.count[word], fired.word_count[word], evidence.tag_count[candidate]
    cosine = np.sqrt(confidence * smoothed(count, tag_count))
    lift = count / (word_count + 5) * evidence.texts_learned / (tag_count + 1)
    strongest_of_word = largest(confidence, antecedent, antecedent.max(initial=0) + 1)[antecedent]
    # What a word says for a tag in the texts that do not name the tag.
    unaided = smoothed(count - fired.named_count[word], word_count - fired.named_word_count[word] + 1)
    return {
        "best_word": best_word,
        "best_word_root": np.sqrt(best_word),
        "best_phrase": best_phrase,
        "best_phrase_root": np.sqrt(best_phrase),
        "best_of_several": best_of_several,
        "all_words": np.bincount(candidate, confidence**2, size),
        "mean_word": np.sqrt(np.bincount(candidate, confidence, size) / (evidence.text_terms + 1)),
        "best_cosine": largest(cosine, candidate, size),
        "all_cosines": np.bincount(candidate, cosine, size),
        "all_lifts": np.bincount(candidate, np.log1p(lift), size),
        "favourite_of_word": largest(confidence**2 / strongest_of_word, candidate, size),
        "best_unaided": ~evidence.named * np.sqrt(largest(unaided, candidate, size)),
        "all_unaided": ~evidence.named * np.sqrt(np.bincount(candidate, unaided, size)),
    }


def name_clues(evidence: Evidence) -> Clues:
    named, confidence = evidence.named, name_confidence(evidence)
    return {
        "named": named,
        "name_odds": named * np.log(confidence / (1 - confidence)),
        "part_of_name": ~named * evidence.name_terms_found / np.maximum(evidence.name_terms, 1),
        "spelled_out": evidence.spelled_out,
        "resembled": evidence.resembled & ~named,
        "outnamed": evidence.outnamed & named,
        "name_needed": ~named * (evidence.tagged_mentions + 0.5) / (evidence.tag_count + 1),
    }


def name_confidence(evidence: Evidence) -> Floats:
    return smoothed(evidence.tagged_mentions + 1, evidence.mentions)


def largest(values: Floats, groups: Ints, size: int) -> Floats:
    result = np.zeros(size)
    np.maximum.at(result, groups, values)
    return result


def sum_of_others(values: Floats, groups: Ints) -> Floats:
    return np.bincount(groups, values)[groups] - values
