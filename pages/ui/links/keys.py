"""The pages, in teaching order. A page's name is its file and its URL."""

from dataclasses import dataclass

PRODUCT = "Statistical Learning Lab"
REGRESSION, CLASSIFICATION = "regression", "classification"


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    question: str
    task: str = ""  # the kind of data that a lesson takes; pages with the same task share them
    myth: str = ""
    tabs: tuple[str, ...] = ()  # as links name them; the first is the default
    tab_keys: tuple[str, ...] = ()  # settings that only a deeper tab reads

    @property
    def script(self) -> str:
        return f"pages/{self.name}.py"


PAGES = {
    page.name: page
    for page in (
        Page("home", "Home", PRODUCT),
        Page(
            "risk",
            "Risk",
            "Which prediction is best?",
            REGRESSION,
            "The best prediction doesn't depend on the loss",
            ("losses", "pinball", "input", "classes", "samples"),
            ("q", "seed"),
        ),
        Page(
            "least_squares",
            "Least squares",
            "Can you beat the fit?",
            REGRESSION,
            "Linear means a straight line",
            ("fit", "points", "likelihood", "residuals", "unique"),
            ("w",),
        ),
        Page(
            "overfitting",
            "Overfitting",
            "Is a closer fit a better model?",
            REGRESSION,
            "A lower training error means a better model",
            ("fit", "bias", "learning", "folds"),
        ),
        Page(
            "ridge",
            "Ridge",
            "How much should the weights shrink?",
            REGRESSION,
            "There is one true λ, and its CV score is the test error",
            ("fit", "weights", "shuffles"),
        ),
        Page(
            "bayes",
            "Bayes",
            "Where will the next point fall?",
            REGRESSION,
            "A 95% band for the curve holds 95% of new points",
            ("bands", "update", "evidence", "noise", "coverage"),
        ),
        Page(
            "decisions",
            "Decisions",
            "Where should the threshold be?",
            CLASSIFICATION,
            "0.5, or the best accuracy, is the right threshold",
            ("threshold", "score", "regions", "calibration", "models", "use"),
            ("seed", "conf", "spread", "prev", "refer"),
        ),
        Page("data", "Your data", "Bring your own file"),
        Page("workshop", "Workshop", "Teach a workshop"),
    )
}
LESSONS = {name: page for name, page in PAGES.items() if page.task}
