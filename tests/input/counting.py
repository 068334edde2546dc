"""What the tests of reading through the command share."""

import shlex

from support import CommandTest


def lines(template, count, start=0):
    """`count` lines, with {i} counting from `start`, {j} cycling 1 to 3, and {k} 1 to 2."""
    return "".join(
        template.format(i=i, j=1 + i % 3, k=1 + i % 2) + "\n" for i in range(start, start + count)
    )


class CountingTest(CommandTest):
    """An input is a text, or a list of them for several files. A table is such as "1:5 2:3"."""

    def arguments(self, texts, options):
        texts = texts if isinstance(texts, list) else [texts]
        paths = [self.write(f"in{i or ''}", text).name for i, text in enumerate(texts)]
        return "count", "--quiet", *shlex.split(options), *paths

    def reads(self, texts, options, table, says=None):
        """It gives `table`, and even under --quiet has a message with `says`, or else none."""
        with self.subTest(text=str(texts)[-80:], options=options):
            output, messages = self.run_command(*self.arguments(texts, options))
            self.assertEqual(" ".join(output.replace("\t", ":").split()), table)
            if says is None:
                self.assertEqual(messages, "")
            else:
                self.assertIn(says, messages)

    def asks(self, texts, options, words, remedies=None):
        """It is refused with `words`. Each remedy is in the message, and gives its table."""
        with self.subTest(text=str(texts)[-80:], options=options):
            message = self.refusal(*self.arguments(texts, options))
            self.assertIn(words, message)
            for remedy, table in (remedies or {}).items():
                for flag in (word for word in remedy.split() if word.startswith("--")):
                    self.assertIn(flag, message)
                self.reads(texts, f"{options} {remedy}", table, says="")
