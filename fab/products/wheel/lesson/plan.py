"""The plan of a lesson on the homework's second level."""

from fab.core.wording import _, pgettext
from fab.products.wheel.lesson.homework import Homework
from fab.products.wheel.lesson.questions import format_exact
from fab.products.wheel.lesson.tree import Tree
from fab.render.page import percent
from fab.teaching.plan import LessonPlan, Step
from fab.teaching.wording import sentences, shorten

_TRIALS = 10
_LONGEST_TITLE = 24


def plan_lesson(homework: Homework) -> LessonPlan:
    """Plan a lesson in which pupils guess a chance, estimate it by playing, and calculate it."""
    version = homework.versions[0]
    spinner, tree = version.spinner, version.tree
    other = spinner.odds.per_spin[tree.other]
    again = spinner.over_parts(other)
    return LessonPlan(
        _("{title}: lesson plan", title=shorten(homework.game.title, _LONGEST_TITLE)),
        aim=_(
            "Pupils estimate a probability by playing, calculate it with a tree, and explain why "
            "the two differ."
        ),
        prepare=sentences(
            _(
                "From the homework, print level 2 for each pupil, and level 1 for each pair to "
                "spin on. Each pair needs a paper clip and a pencil. Keep the homework key by you."
            ),
            _("Use version 1 for everyone.") if len(homework.versions) > 1 else "",
        ),
        steps=[step(tree) for step in (_predict, _play, _pool, _draw_the_tree, _compare)],
        exit_question=_(
            "You spin exactly twice, whatever it lands on. What is the probability that both "
            "spins land on “{name}”?",
            name=tree.other,
        ),
        exit_answer=_(
            "{working}. Anyone who writes {wrong} has added.",
            working=f"{again} × {again} = {format_exact(other**2)}",
            wrong=spinner.over_parts(2 * other),
        ),
        support=_(
            "Start with level 1. Then send {games:,} imagined games down the tree, and write how "
            "many take each branch, so that every number is whole. Fill in the first spin for "
            "them.",
            games=spinner.parts ** len(tree.longest_path.labels),
        ),
        extension=_(
            "Set level 3, whose fair price comes to {price} a game. Then have them change the "
            "spinner so that the price falls, and swap with a partner to check it.",
            price=version.stall.format_money(version.stall.fair),
        ),
    )


def _predict(tree: Tree) -> Step:
    one_spin = tree.spinner.odds.per_spin[tree.focus]
    shown = tree.spinner.over_parts(one_spin)
    if tree.chance(tree.has_focus) == one_spin:
        guesses = _(
            "Many will go by one spin’s chance, {chance}, which here is right.", chance=shown
        )
    else:
        guesses = _("Many will go by one spin’s chance, which is {chance}.", chance=shown)
    if tree.is_of_game:
        opening = _(
            "Hand out both sheets. Read the rules on level 2, and play one game by them together, "
            "on level 1’s spinner."
        )
        question = _("Of 100 games, how many will win “{name}”?", name=tree.focus)
    else:
        opening = _("Hand out both sheets. Spin level 1’s spinner twice, and call that one game.")
        question = _("Of 100 games, how many will land on “{name}” at least once?", name=tree.focus)
    return Step(
        5,
        pgettext("step of a lesson", "Predict"),
        sentences(opening, _("Everyone writes down a guess.")),
        question,
        sentences(guesses, _("Do not say yet who is right.")),
    )


def _play(tree: Tree) -> Step:
    values = {"games": _TRIALS, "name": tree.focus}
    if tree.is_of_game:
        playing = _("Each pair plays {games} games, and counts those that win “{name}”.", **values)
    else:
        playing = _(
            "Each pair plays {games} games, and counts those that land on “{name}”.", **values
        )
    return Step(
        10,
        pgettext("step of a lesson", "Play"),
        sentences(playing, _("One spins and one tallies; they swap halfway.")),
        _("Why did the pair beside you get another number?"),
        _("“They spun it better”, or “ours is due”. The spinner does not remember."),
    )


def _pool(tree: Tree) -> Step:
    chance = percent(tree.chance(tree.has_focus), 0)
    return Step(
        7,
        pgettext("step of a lesson", "Pool"),
        _(
            "Add the pairs’ counts on the board, one pair at a time. After each, divide by the "
            "games so far, and plot that share."
        ),
        _("Which do you trust more: your own share, or the class’s?"),
        _("The share jumps about, and then settles near {chance}.", chance=chance),
    )


def _draw_the_tree(tree: Tree) -> Step:
    spinner, path = tree.spinner, tree.longest_path
    product = " × ".join(map(spinner.over_parts, path.factors))
    return Step(
        15,
        pgettext("step of a lesson", "Draw the tree"),
        _(
            "Turn to level 2. Work one path together: {path} has the probability {working}. Pairs "
            "fill in all {paths} paths, and then answer the questions.",
            path=" → ".join(path.labels),
            working=f"{product} = {spinner.over_parts(path.chance, len(path.labels))}",
            paths=len(tree.paths),
        ),
        _(
            "Should a longer path be more likely than its first branch, or less? What must all "
            "the paths add up to?"
        ),
        _(
            "Some will add along a path. Each spin keeps only a share of the games, so they must "
            "multiply. The paths add up to 1."
        ),
    )


def _compare(tree: Tree) -> Step:
    return Step(
        8,
        pgettext("step of a lesson", "Compare"),
        _(
            "Add the paths for the opening question: the probability is {chance}. Draw it as a "
            "line across the plot, and look back at the guesses.",
            chance=format_exact(tree.chance(tree.has_focus)),
        ),
        _("Our share is not exactly that. Is the tree wrong?"),
        _(
            "“We made a mistake.” A small gap is luck, and tends to shrink with more games. A "
            "large one may mean a tilted spinner or weak flicks."
        ),
    )
