"""HTML to the text that a reader sees."""

import html
import re

# No pattern may pass a `<` outside a comment or script, or an unclosed tag would make the time quadratic.
HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)", re.DOTALL | re.IGNORECASE)
BREAK = re.compile(
    r"</?(?:br|p|div|li|ul|ol|tr|td|th|h[1-6]|hr|blockquote|pre|figure|figcaption)\b[^<>]*>", re.IGNORECASE
)
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def html_text(markup: str) -> str:
    text = html.unescape(TAG.sub("", BREAK.sub("\n", HIDDEN.sub("", markup))))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
