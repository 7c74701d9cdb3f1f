"""An adventure as a Markdown file, which reads back as the same adventure."""

from collections.abc import Iterator

from stormtable.formats.adventures import values
from stormtable.formats.adventures.foe_names import write_foes
from stormtable.formats.adventures.labels import is_list_item
from stormtable.formats.sheets import statblock
from stormtable.game.campaign.adventure import Manuscript, Scene


def _heading(level: int, title: str) -> str:
    """Markdown drops a # at the end of a heading, unless another follows it."""
    return f"{'#' * level} {title}{' #' if title.endswith('#') else ''}"


def _paragraphs_of(scene: Scene) -> Iterator[str]:
    labelled = [
        ("Place", values.write_place(scene.place) if scene.place else ""),
        ("Dramatic", "yes" if scene.dramatic else ""),
        ("Foes", write_foes(scene.foes)),
        ("People", values.write_people(scene.people)),
        *(("Roll", values.write_roll(roll)) for roll in scene.rolls),
    ]
    yield "\n".join(f"{label}: {value}" for label, value in labelled if value)
    task = ""
    if scene.task:
        steps = "".join(f"\n- {values.write_step(step)}" for step in scene.task.steps)
        label = "Chase" if scene.task.is_chase else "Task"
        task = f"{label}: {values.write_task(scene.task)}{steps}"
    # Notes that start with a list would be taken for more steps.
    yield from (scene.notes, task) if is_list_item(scene.notes) else (task, scene.notes)


def write(manuscript: Manuscript) -> str:
    scene_level = 3 if any(act.title for act in manuscript.acts) else 2
    paragraphs = [_heading(1, manuscript.title), manuscript.notes]
    for act in manuscript.acts:
        paragraphs += [_heading(2, act.title) if act.title else "", act.notes]
        for scene in act.scenes:
            paragraphs += [_heading(scene_level, scene.title), *_paragraphs_of(scene)]
    if manuscript.stat_blocks:
        blocks = (statblock.write(each, gm_notes=True) for each in manuscript.stat_blocks)
        paragraphs += [_heading(2, "Stat blocks"), *(f"```\n{block}```" for block in blocks)]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
