from tests.pages.driver import press, query, visit, words


def test_a_point_can_be_added_without_a_pointer():
    app = visit("least_squares?tab=points")
    app.number_input(key="new-x").set_value(0.5)
    app.number_input(key="new-y").set_value(-1.5)
    assert query(press(app, "Add point"))["pts"] == "0.5_-1.5"
    assert "With 1 point added" in words(app)
    assert "pts" not in query(press(app, "Undo edits"))
