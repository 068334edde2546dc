"""The library and the command under a host's locale, loader and limits."""

import os
import resource
import subprocess
import unittest

from support import BUILD, IS_SANITIZED, SOURCE, CommandTest

WORDS = SOURCE / "examples/data/kjv-words.tsv"


def cap_memory(megabytes):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return apply


def little_room(environment):
    """Options that leave no room for one more of OpenBLAS's buffers. Some builds of it take theirs
    as they load, before the command runs, so those are allowed for."""
    for megabytes in range(150, 40_000, 128):
        options = {"env": environment, "preexec_fn": cap_memory(megabytes), "timeout": 50}
        started = subprocess.run(
            [os.environ["MSFREQ"], "--version"], capture_output=True, **options
        )
        if b"OpenBLAS" not in started.stderr:
            break
    return options


class Surroundings(CommandTest):
    def guest(self, **environment):
        values = self.write("values.txt", "".join(f"{200 // k / 2}\n" for k in range(1, 201)))
        command = [BUILD / "tests/host/guest", BUILD / ".libs/libmsfreq.so", values]
        return subprocess.check_output(
            command, env=os.environ | environment, text=True
        ).splitlines()

    def test_the_library_can_be_unloaded_and_loaded_again(self):
        first, *others = self.guest(LC_ALL="C")
        self.assertRegex(
            first, rf"^size {sum(200 // k for k in range(1, 201))}, nrmse 0\.0\d+, .*-2\.5"
        )
        self.assertEqual(others, [first, first])

    def test_a_decimal_comma_changes_nothing(self):
        made = subprocess.run(
            ["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "comma"],
            capture_output=True,
            check=False,
        )
        if made.returncode != 0 and not os.environ.get("CI"):
            self.skipTest("the locale sources are missing")
        german = {"LOCPATH": str(self.folder), "LC_ALL": "comma"}
        # Only the number that the host itself prints has the comma.
        self.assertEqual(
            self.guest(**german)[0], self.guest(LC_ALL="C")[0].replace("nrmse 0.", "nrmse 0,")
        )
        options = ("fit", WORDS, "--tau", "1.5", "--json")
        self.assertEqual(self.output(*options, env=os.environ | german), self.output(*options))

    @unittest.skipIf(IS_SANITIZED, "a sanitizer needs terabytes of address space")
    def test_no_call_needs_the_buffer_of_openblas(self):
        """OpenBLAS would spin for ever in this little room. Its own idle threads would too, as it
        loads, so there are to be none."""
        options = little_room(os.environ | {"OPENBLAS_NUM_THREADS": "1"})
        for arguments in (("--tau", "1.001"), ("--method", "likelihood", "--bootstrap", "5")):
            arguments = ("fit", WORDS, "--threads", "1", *arguments)
            self.assertEqual(self.output(*arguments, **options), self.output(*arguments))

    @unittest.skipIf(IS_SANITIZED, "a sanitizer needs terabytes of address space")
    def test_the_command_does_not_wait_for_the_idle_threads_of_openblas(self):
        options = little_room(os.environ)
        arguments = ("fit", WORDS, "--threads", "1")
        self.assertEqual(self.output(*arguments, **options), self.output(*arguments))
        self.assertIn("missing.txt", self.refusal("count", "missing.txt", **options))

    def test_a_closed_pipe_or_a_full_disk_is_a_failure(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "w") as closed, open("/dev/full", "w") as full:
            for arguments in (
                ["count", WORDS],
                ["fit", WORDS, "--json"],
                ["simulate", "mixed", "--steps", "99"],
            ):
                for output in (closed, full):
                    command = [os.environ["MSFREQ"], *arguments]
                    self.assertNotEqual(
                        subprocess.call(command, stdout=output, stderr=subprocess.DEVNULL), 0
                    )
                self.assertNotEqual(self.output(*arguments), "")


if __name__ == "__main__":
    unittest.main()
