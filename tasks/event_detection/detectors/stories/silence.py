"""How far the windows came towards an event, to say why none was found."""

from dataclasses import dataclass

from event_detection.detectors.stories.boxes import Boxes
from event_detection.detectors.stories.scene import Scene
from event_detection.settings.stories import StoriesSettings


@dataclass
class Silence:
    """The most that any horizon held."""

    snippets: int = 0
    texts: int = 0
    words: int = 0
    boxes: int = 0

    def note(self, scene: Scene, boxes: Boxes) -> None:
        self.snippets = max(self.snippets, scene.size)
        self.texts = max(self.texts, int(scene.texts))
        self.words = max(self.words, len(scene.rows))
        self.boxes = max(self.boxes, len(boxes))

    def explain(self, settings: StoriesSettings) -> str:
        needed, span = settings.min_snippets, f"{settings.horizon_hours} hours"
        cure = "Lower min_snippets or raise horizon_hours under [stories]"
        if not self.snippets:
            return "There were no snippets to look at."
        if not self.words:
            return "The snippets hold only links, mentions and stop words. Check which field is read as the text."
        if self.texts < needed <= self.snippets:
            return (
                f"The snippets are copies, numbers aside, and an event needs {needed} different texts within {span}. "
                "To count copies, use --detector pairs."
            )
        if self.texts < needed:
            return f"An event needs {needed} snippets within {span}, and the most was {self.snippets}. {cure}."
        if not self.boxes:
            return (
                f"No two words came together unusually often in {needed} different texts, from several accounts, "
                f"within {span}. {cure}."
            )
        return f"Some pairs of words were frequent, but none stood out from the rest of the stream. {cure}."
