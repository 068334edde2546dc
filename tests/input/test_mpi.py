"""Three ranks of the MPI example give the table that one process does."""

import os
import random
import shutil
import subprocess
import sys
import unittest

from support import AUTOMAKE_SKIP, BUILD, CommandTest

if not shutil.which("mpirun"):
    print("skipped: mpirun is missing")
    sys.exit(AUTOMAKE_SKIP)

ENVIRONMENT = os.environ | {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_btl": "self,vader",  # shared memory alone
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI keeps what it allocates
}


class Mpi(CommandTest):
    def mpirun(self, *paths):
        return subprocess.run(
            ["mpirun", "--oversubscribe", "-n", "3", BUILD / "examples" / "mpi_count", *paths],
            capture_output=True,
            text=True,
            env=ENVIRONMENT,
            timeout=300,
            check=False,
        )

    def shard(self, seed):
        chance = random.Random(seed)

        def node():
            rank = int(3000 * chance.random() ** 3)
            return (f"{rank}", f"0{rank}", f"a-node-with-a-long-name-{rank}")[rank % 3]

        return self.write(f"part-{seed}", "".join(f"{node()}\t{node()}\n" for _ in range(5000)))

    def test_ranks_agree_with_one_process(self):
        for shards in (2, 5):
            with self.subTest(shards=shards):
                paths = [self.shard(seed) for seed in range(shards)]
                done = self.mpirun(*paths)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertEqual(done.stdout, self.output("count", "--degree", "in", *paths))

    def test_one_bad_shard_stops_every_rank(self):
        done = self.mpirun(self.shard(0), self.folder / "absent")
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual(done.stdout, "")


if __name__ == "__main__":
    unittest.main()
