"""nbgrader's settings, for this folder and for every folder that `mastermind grade` fills."""

c = get_config()  # noqa: F821

c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "lessons"

c.ClearSolutions.code_stub = {
    "python": "# Write your answer here, then delete the next line.\nraise NotImplementedError()"
}
c.ClearSolutions.text_stub = "Write your answer here."
c.GenerateAssignment.preprocessors.prepend(["autograder.publish.preprocessor.ForPupils"])

# The hidden tests run outside the pupil's process. They come from solutions/, so there is nothing to sanitise.
c.Autograde.sanitize_preprocessors = []
c.Autograde.autograde_preprocessors = ["autograder.preprocessor.GradeOutside", "nbgrader.preprocessors.SaveAutoGrades"]
c.Autograde.permissions = 644  # Windows cannot replace a read-only file
