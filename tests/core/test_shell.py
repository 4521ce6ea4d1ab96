"""A printed command gives the same words to a program in any shell."""

import json
import subprocess
import sys

import pytest

from fab.core.shell import is_quotable, join_command

WORDS = ["--labels", "Mon,Tue", "24 in", "Zoë's die/check.yaml", "10%,20%", "a&b|c>d", "-1.5"]
WORDS += ["(1)", "#3", "@home", "~", "*", "a;b", "{x}", "^", "a=b", "2d6+1", "🧸"]


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_a_shell_gives_back_the_words(shell, tmp_path):
    (tmp_path / "words.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    (tmp_path / "python").symlink_to(sys.executable)
    line = join_command(["./python", "words.py", *WORDS])
    assert json.loads(subprocess.check_output([shell, "-c", line], cwd=tmp_path)) == WORDS
    assert all(map(is_quotable, WORDS))


def test_only_double_quotes_are_used_since_cmd_knows_no_others():
    line = join_command(["fab", "wheel", "--diameter", "24 in", "--format", "svg,dxf"])
    assert line == 'fab wheel --diameter "24 in" --format "svg,dxf"'


@pytest.mark.parametrize("word", ["", '18"', "$5", "Win!", "a`b", "a\\", "%PATH%", "“a”", "a\nb"])
def test_a_word_that_some_shell_would_change_is_not_quotable(word):
    assert not is_quotable(word)
