"""Games laid out at random are read exactly or reported, and never misread."""

import pytest
from random_layouts import random_layout

from companion.rules.errors import CompanionError
from companion.table.intake.documents import Document
from helpers import as_settings, checked


def fault_in_reading(layout):
    """Say what is wrong with how a layout was read; None if nothing is."""
    try:
        entry = checked(Document(layout.name, layout.data), settings=as_settings(layout.rules))
    except CompanionError as error:
        return None if layout.trap or layout.is_unclear else f"refused: {error}"
    judged, said = (
        entry.judged,
        [problem.message for problem in entry.problems if problem.code not in ("name-guessed", "uneven")],
    )
    if not judged.is_all_counted:
        return None if layout.trap or layout.is_unclear else f"false alarm: {said[0]}"
    if layout.trap:
        return f"misread: missed the {layout.trap}"
    if sorted(str(each.sheet.grid) for each in judged.sheets) != sorted(str(sheet.grid) for _, sheet in layout.sheets):
        return None if layout.is_unclear and said else "misread: other cells"
    owners = {sheet.grid: name for name, sheet in layout.sheets}
    misnamed = [each.written for each in judged.sheets if each.written.name != owners[each.sheet.grid]]
    if [each for each in misnamed if not each.name_guessed_from]:
        return f"misread: sure of the name {misnamed[0].name}"
    if said and not layout.is_unclear:
        return f"noise: {said[0]}"
    return f"guessed the name {misnamed[0].name}" if misnamed and layout.is_named else None


@pytest.mark.parametrize("batch", range(4))
def test_a_random_layout_is_read_exactly_or_reported(batch):
    faults = {seed: fault_in_reading(random_layout(seed)) for seed in range(batch * 75, (batch + 1) * 75)}
    assert {seed: fault for seed, fault in faults.items() if fault} == {}
