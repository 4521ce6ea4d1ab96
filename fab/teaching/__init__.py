"""Worksheets and boards, which several products share."""

from fab.core.wording import N_

# What the app calls the dice lesson's pages.
LESSON_PAGES = {
    "lesson-plan.html": N_("Lesson plan"),
    "student-sheet.html": N_("Student sheet"),
    "teacher-key.html": N_("Teacher’s key"),
    "projector.html": N_("Projector page"),
}
