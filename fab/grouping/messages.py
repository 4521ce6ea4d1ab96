"""The errors of the searches' settings and of tuning."""

from fab.core.problem import Message

TOO_MANY_CHILDREN = Message(
    "search-too-long", "population times generations is limited to {most:,}: lower one."
)
UNTUNABLE_SIDES = Message("cannot-tune", "tuning makes 2 to {most} sides of this shape")
UNTUNABLE_FACES = Message(
    "cannot-tune", "only a shape whose every face is one triangle can be tuned: others would bend"
)
UNTUNABLE_UNSTABLE = Message(
    "cannot-tune", "the shape cannot rest on face {face}, so it cannot be tuned"
)
UNTUNABLE_OPPOSITES = Message(
    "cannot-tune", "the shape's opposite faces differ, and tuning could not keep them parallel"
)
LEAVE_OUT_TUNE = Message("leave-out-tune", "Leave out `tune`, or use one of fab's shapes")
TUNING_FAILED = Message(
    "tuning-failed",
    "no small change makes this shape a fair d{sides}; try `scattered`, fewer sides or one of "
    "fab's shapes",
)
