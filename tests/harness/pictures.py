"""Reading what a cell drew."""

from harness.kernel import Json, Kernel, Outcome

WITH_JSON = "%formats text json"


def drawn(outcome: Outcome) -> list[Json]:
    """The JSON of each picture or table. The kernel must have been given `WITH_JSON`."""
    return [each["application/json"] for each in outcome.displays if "application/json" in each]


def picture(outcome: Outcome) -> Json:
    (only,) = drawn(outcome)
    return only


def shown_text(outcome: Outcome) -> str:
    return "\n".join(each.get("text/plain", "") for each in outcome.displays)


def values(slots: list[Json]) -> dict[str, str | None]:
    return {slot["name"]: slot["value"] for slot in slots}


def calls(drawing: Json) -> list[str]:
    return [frame["function"] for frame in drawing["frames"]]


def draw(kernel: Kernel, code: str) -> Json:
    """Runs a cell that must succeed, and gives the first thing that it drew."""
    kernel.run(WITH_JSON)
    return drawn(kernel.run(code))[0]


def rows(document: Json) -> list[Json]:
    """The rows of a command's tables, each by column title. A section is `{"section": title}`."""
    return [row for part in document["parts"] for row in part.get("table", [])]


def states(drawing: Json) -> dict[str, str]:
    return {block["label"]: block["state"] for block in drawing["heap"]}
