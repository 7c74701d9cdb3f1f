"""From the front page to a hero, on a phone."""

from playwright.sync_api import expect

from e2e.user import PHONE


def test_a_legal_hero_takes_three_taps_and_a_name(sit_down):
    user = sit_down(PHONE).go("#start")
    with user.within(3):
        user.follow("Make a hero").tap("Masked daredevil").type(name="The Gull")
        assert user.outputs == {"points-left": "0", "adds-left": "0", "legal": "yes"}
        user.tap("Add to my table")
    user.reload().go("#table").sees("The Gull").has_balances(10)


def test_quick_taps_all_count_and_the_points_stay_in_view(sit_down):
    user = sit_down(PHONE).go("#build").tap("Blank sheet")
    user.wait_past_a_double_tap().button("Raise Spirit").click(click_count=3)
    points = user.page.locator('output[name="points-left"]')
    expect(points).to_have_text("7")
    expect(points).to_be_in_viewport(ratio=1)
