"""Three students do a homework across a restart, and their files give the same grade book once the database is gone."""

import csv
import io
import os
import re
import zipfile

from playwright.sync_api import expect

from pages.site.workshop import steps
from pages.site.workshop.homework import hand_in
from tests.browser.driving import MAIN, go
from tests.server import ROOT, free_port, serving

WORKSHOP = ROOT / "tests" / "pages" / "site" / "workshop" / "homework.toml"
# Each student's choice at step 1, and threshold at step 2. The right ones are “It rises” and 20%.
ANSWERS = {"Åsa": ("It rises", "20"), "=1+1": ("It falls", "21"), "s0042": ("It falls", "50")}


def sees(page, words):
    expect(page.locator(MAIN)).to_contain_text(words)


def press(page, label):
    page.get_by_role("button", name=label).first.click()


def download(page, label):
    with page.expect_download() as arriving:
        press(page, label)
    return arriving.value.path().read_bytes()


def lock_in(page, number):
    page.locator(".st-key-panel input[type=text]").fill(number)
    press(page, "Lock in")


def test_a_class_across_a_restart_and_a_lost_database(visitor, tmp_path):
    port, lecturer = free_port(), visitor(timezone_id="Asia/Tokyo")
    students = {name: visitor(390, 720, timezone_id="Asia/Tokyo") for name in ANSWERS}
    env = os.environ | {"STATLEARN_ROOMS": str(tmp_path / "rooms.sqlite")}
    with serving(env=env | {"STATLEARN_WORKSHOP": str(WORKSHOP)}, port=port) as server:
        press(go(lecturer, f"{server.url}/workshop"), "Set as homework")
        expect(lecturer.get_by_text("may discard")).to_be_visible()
        lecturer.get_by_role("textbox", name="Title").fill("Week *1*")
        press(lecturer, "Make the link")
        sees(lecturer, "Nobody has started yet")
        expect(links := lecturer.locator('[data-testid="stCode"] code')).to_have_count(2)
        link, private = links.all_inner_texts()
        workshop_file = download(lecturer, "Workshop file")
        for name, page in students.items():
            sees(go(page, link), "23:59 JST")
            sees(page, "The lecturer who set this sees it")
            page.get_by_role("textbox").fill(name)
            press(page, "Start")
            page.get_by_role("radiogroup").get_by_text(ANSWERS[name][0]).click()
            press(page, "Lock in")
            sees(page, f"Your guess: {ANSWERS[name][0]}")
            page.goto("about:blank")
        lecturer.close()

    files = {}
    with serving(env=env, port=port):
        for name, page in students.items():
            press(go(page, link), "Continue at step 2")
            lock_in(page, ANSWERS[name][1])
            sees(page, f"{ANSWERS[name][1]}%")
            press(page, "All steps")
            student = hand_in.read(download(page, "My hand-in file"))
            press(page, "Continue at step 3")
            sees(page, "Step 3 of 3")
            own = steps.read(workshop_file.decode())[2].for_seed(student.seed).asked.posed.problem
            lock_in(page, f"{own.slips['penalty left out'] if name == 's0042' else own.answer:.4g}")
            sees(page, "✗" if name == "s0042" else "✓")
            press(page, "All steps")
            sees(page, "You have finished")
            files[name] = download(page, "My hand-in file")
            page.close()
        elsewhere = go(visitor(), private)
        sees(elsewhere, "3 of 3 students finished")
        sees(elsewhere, "Week *1*")
        sees(elsewhere, "It falls (×2)")
        expect(elsewhere).to_have_url(link)
        from_the_server = download(elsewhere, "Grade book")
        elsewhere.close()
    rows = csv.DictReader(io.StringIO(from_the_server.decode("utf-8-sig")))
    marks = {row["name"]: (row["finished"], row["step_1"], row["step_2"], row["right"]) for row in rows}
    assert marks == {"Åsa": ("1", "1", "1", "3"), "'=1+1": ("1", "0", "1", "2"), "s0042": ("1", "0", "0", "0")}

    for part in tmp_path.glob("rooms.sqlite*"):
        part.unlink()
    with zipfile.ZipFile(tmp_path / "course.zip", "w") as archive:
        for number, content in enumerate(files.values()):
            archive.writestr(f"Participant {number}/hand-in.json", content)
    dropped = {"again.json": files["Åsa"], "cut.json": files["s0042"][:-20], "workshop.toml": workshop_file}
    for name, content in dropped.items():
        (tmp_path / name).write_bytes(content)
    with serving(env=env, port=port) as server:
        page = go(visitor(), f"{server.url}/workshop")
        page.get_by_role("link", name="Mark hand-in files").click()
        page.locator("input[type=file]").set_input_files(tmp_path / "course.zip")
        sees(page, "drop the workshop file")
        page.locator("input[type=file]").set_input_files([tmp_path / name for name in dropped])
        sees(page, re.compile("2 files left out.*again.json” is a duplicate.*cut.json” is damaged", re.DOTALL))
        sees(page, "3 of 3 students finished")
        assert download(page, "Grade book") == from_the_server
