"""Drives hws-report --record, with stand-in loggers on a PATH of their own."""

import fcntl
import json
import os
import pty
import resource
import select
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

REPORT = os.environ["HWS_REPORT"]
# Only so that a fault fails and does not hang.
PATIENCE = 60
COUNTS_SIGNALS = """
import signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGUSR1, signal.SIGTERM})
print("ready", flush=True)
while (number := signal.sigwait({signal.SIGINT, signal.SIGUSR1, signal.SIGTERM})) != signal.SIGTERM:
    print(signal.Signals(number).name, flush=True)
"""


def state_of(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return "Z"


class RecordTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.top = Path(scratch.name)
        self.folder = self.top / "run"
        self.bin = self.top / "bin"
        self.bin.mkdir()
        for program in ("sh", "cat", "sleep", "head", "yes"):
            (self.bin / program).symlink_to(shutil.which(program))
        (self.bin / "python3").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        (self.bin / "python3").chmod(0o755)
        self.install("nvidia-smi")

    def install(self, *tools):
        for old in [*self.bin.glob("*-smi")]:
            old.unlink()
        for tool in tools:
            (self.bin / tool).symlink_to(Path(__file__).resolve().with_name("stand_in.py"))

    def environment(self, **variables):
        kept = {name: value for name, value in os.environ.items() if name.endswith(("SAN_OPTIONS", "LIBRARY_PATH"))}
        return kept | {"PATH": str(self.bin), "TZ": "IST-5:30", "STAND_IN_NOTES": str(self.top / "notes")} | variables

    def start(self, script, variables={}, **how):
        command = ["sh", "-c", script] if isinstance(script, str) else script
        how = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | how
        process = subprocess.Popen(
            [REPORT, "--record", "run", "--", *command], cwd=self.top, env=self.environment(**variables), **how
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, given=None):
        output, errors = process.communicate(given, timeout=PATIENCE)
        return process.returncode, output, (errors or b"").decode()

    def record(self, script, **variables):
        return self.finish(self.start(script, variables))

    def runs(self):
        printed = subprocess.run([REPORT, "--summary", "--format", "json", self.folder], capture_output=True, text=True)
        self.assertEqual(printed.returncode, 0, printed.stderr)
        return json.loads(printed.stdout)["runs"]

    def assert_power(self, watts, complete=True):
        run = self.runs()[-1]
        self.assertEqual(run["complete"], complete, run)
        self.assertAlmostEqual(run["mean_power_w"], watts, delta=0.01 * watts)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def loggers(self):
        return [int(line.split()[1]) for line in (self.top / "notes").read_text().splitlines()]

    def test_the_output_gives_the_steps(self):
        self.record("echo hello; for n in 1 2 3 4 5 6 7 8 9; do sleep 0.1; echo step $n tokens ${n}00; done")
        phases = {phase["name"]: phase for phase in self.runs()[0]["phases"]}
        self.assertEqual(list(phases)[-2:], ["step N", "(end)"])
        self.assertEqual(phases["step N"]["count"], 9)

    def test_passes_the_streams_through_and_answers_on_stderr(self):
        job = self.start(["sh", "-c", 'cat; printf "$1" >&2; sleep 0.5 # --token=secret', "sh", b"caf\xc3\xa9\n"])
        code, output, errors = self.finish(job, b"in\r\n\x1b[1mput\xff")
        self.assertEqual((code, output), (0, b"in\r\n\x1b[1mput\xff"))
        self.assertRegex(errors, r"(?s)processors are not measured.*café\n.* J in ")
        self.assert_power(300)
        log = self.folder / "run1.task0.output.log"
        self.assertEqual(log.stat().st_mode & 0o777, 0o600)
        self.assertRegex(log.read_bytes(), rb"(?m)^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z in$")
        self.assertNotIn("secret", (self.folder / "run1.task0.hwsjob").read_text())
        self.assertIn("power.draw.instant", (self.folder / "run1.task0.nvidia-smi.csv").read_text())

    def test_keeps_arguments_order_and_signal_settings(self):
        script = 'printf %s "$1"; echo 2 >&2; echo 3; cat /proc/self/status'
        command = ["sh", "-c", script, "sh", b"\xff"]
        ours = self.finish(self.start(command, stderr=subprocess.STDOUT))[1]
        plain = subprocess.run(command, capture_output=True).stdout
        self.assertIn(b"\xff2\n3\n", ours)
        for line in plain.splitlines():
            if line.startswith((b"SigBlk", b"SigIgn")):
                self.assertIn(line, ours)

    def test_python_prints_at_once_into_a_pipe(self):
        job = self.start(["python3", "-c", "print('ready'); input()"])
        self.assertTrue(select.select([job.stdout], [], [], PATIENCE)[0])
        self.assertEqual(self.finish(job, b"\n")[:2], (0, b"ready\n"))

    def test_a_failed_job_is_incomplete_and_is_not_overwritten(self):
        code, _, errors = self.record("exit 7")
        self.assertEqual(code, 7)
        self.assertIn("failed with exit code 7", errors)
        self.assertEqual(self.record("kill -TERM $$")[0], -signal.SIGTERM)
        self.assertNotIn("incomplete", self.record("sleep 0.5")[2])
        found = [(run["label"], run["complete"]) for run in self.runs()]
        self.assertEqual(found, [("run1", False), ("run2", False), ("run3", True)])

    def test_refuses_without_a_logger_or_a_command(self):
        self.assertEqual(self.record(["no-such-program"])[0], 127)
        self.assertEqual(self.record([])[0], 2)
        code, output, errors = self.record("echo ran", STAND_IN_BROKEN="nvidia-smi")
        self.assertEqual((code, output), (1, b""))
        self.assertIn("Permission denied", errors)
        self.install()
        self.assertEqual(self.record("echo ran")[:2], (1, b""))
        self.assertFalse(self.folder.exists())

    def test_an_old_driver_gets_the_fields_that_it_knows(self):
        self.record("sleep 0.5", STAND_IN_OLD="1", CUDA_VISIBLE_DEVICES="1")
        self.assert_power(200)
        self.assertIn("clocks_throttle_reasons", (self.folder / "run1.task0.nvidia-smi.csv").read_text())

    def test_amd(self):
        self.install("amd-smi")
        self.record("sleep 1", HIP_VISIBLE_DEVICES="0")
        self.assert_power(200)
        self.record("sleep 1", HIP_VISIBLE_DEVICES="0", STAND_IN_OLD="1")
        self.assert_power(300, complete=False)

    def test_intel_with_processors(self):
        self.install("xpu-smi", "turbostat")
        self.record("sleep 1", ZE_AFFINITY_MASK="2,3", STAND_IN_OLD="1")
        self.assert_power(250)
        errors = self.record("sleep 1", STAND_IN_BROKEN="turbostat")[2]
        self.assertEqual(errors.count("Permission denied"), 1)
        self.assert_power(300)

    def launch(self, *tasks):
        step = {"SLURM_JOB_ID": "12", "SLURM_STEP_ID": "0", "SLURM_STEP_NUM_TASKS": str(len(tasks))}
        jobs = [self.start("echo; cat", step | {"SLURM_PROCID": str(rank)} | own) for rank, own in enumerate(tasks)]
        for job in jobs:
            job.stdout.readline()
        return jobs

    def end_in_turn(self, jobs):
        for job in jobs:
            job.stdin.close()
            job.stdin = None
            time.sleep(1.5)
        return [self.finish(job) for job in jobs]

    def test_the_tasks_of_a_node_share_a_logger(self):
        seen = {"STAND_IN_GPUS": "0,1,2"}
        jobs = self.launch(seen | {"CUDA_VISIBLE_DEVICES": "0"}, seen | {"CUDA_VISIBLE_DEVICES": "GPU-2aa"})
        # The one that runs the logger ends first.
        writer = int(next(self.folder.glob("*.csv")).name.split(".task")[1][0])
        errors = "".join(result[2] for result in self.end_in_turn([jobs[writer], jobs[1 - writer]]))
        self.assertEqual((len(self.loggers()), errors.count("J in "), errors.count("not measured")), (1, 1, 1))
        self.assertEqual(len(self.runs()), 1)
        self.assert_power(400)

    def test_tasks_in_cgroups_count_each_gpu_once(self):
        jobs = self.launch(*({"STAND_IN_GPUS": cards} for cards in ("0,1", "1,2")))
        for job in jobs:
            job.stdin.close()
            job.stdin = None
        self.assertEqual([self.finish(job)[0] for job in jobs], [0, 0])
        self.assertEqual(sorted(round(gpu["mean_power_w"]) for gpu in self.runs()[0]["samplers"]), [100, 200, 300])

    def test_nothing_outlives_a_killed_wrapper(self):
        job = self.start("sleep 0.5; echo $$; exec sleep 600")
        processes = [int(job.stdout.readline()), *self.loggers()]
        job.kill()
        self.wait_until(lambda: all(state_of(process) == "Z" for process in processes))
        self.assert_power(300, complete=False)

    def test_a_dead_logger_does_not_stop_the_job(self):
        job = self.start("sleep 0.3; echo; cat; sleep 1; echo done")
        job.stdout.readline()
        os.kill(self.loggers()[0], signal.SIGKILL)
        code, output, errors = self.finish(job)
        self.assertEqual((code, output, errors.count("nvidia-smi has ended")), (0, b"done\n", 1))
        self.assertFalse(self.runs()[0]["complete"])

    def test_a_full_disk_does_not_stop_the_job(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        code, output, errors = self.finish(self.start("yes | head -n 9000; sleep 3", preexec_fn=limit_files))
        self.assertEqual((code, len(output), errors.count("cannot be written")), (0, 18000, 2))
        self.assertFalse(self.runs()[0]["complete"])

    def test_a_closed_pipe_reaches_the_job(self):
        job = self.start(["yes"])
        job.stdout.close()
        self.assertEqual(job.wait(PATIENCE), -signal.SIGPIPE)

    def test_what_the_job_leaves_running_can_still_print(self):
        os.mkfifo(self.top / "go")
        job = self.start("(cat go; echo late) &")
        self.assertEqual(job.wait(PATIENCE), 0)
        (self.top / "go").write_text("")
        self.assertEqual(self.finish(job)[1], b"late\n")

    def test_each_signal_arrives_once(self):
        job = self.start(["python3", "-c", COUNTS_SIGNALS], start_new_session=True)
        job.stdout.readline()
        os.killpg(job.pid, signal.SIGINT)
        self.assertEqual(job.stdout.readline(), b"SIGINT\n")
        job.send_signal(signal.SIGUSR1)
        self.assertEqual(job.stdout.readline(), b"SIGUSR1\n")
        job.terminate()
        self.assertEqual(self.finish(job)[:2], (0, b""))

    def test_on_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 30, 90, 0, 0))
        (self.top / "job.py").write_text(
            "import os, signal, sys\n"
            "def show(*_): os.write(1, b'%d wide\\n' % os.get_terminal_size(1).columns)\n"
            "signal.signal(signal.SIGWINCH, show)\n"
            "print('job', os.getpid(), os.isatty(1), os.isatty(2)); show()\n"
            "for line in sys.stdin: print('got', line)\n"
        )
        shell = subprocess.Popen(
            ["sh", "-i"],
            cwd=self.top,
            env=self.environment(PS1="prompt>"),
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)

        def answer(typed, awaited):
            os.write(ours, typed.encode())
            text = ""
            while awaited not in text:
                self.assertTrue(select.select([ours], [], [], PATIENCE)[0], text)
                text += os.read(ours, 4096).decode()
            return text

        printed = answer(f"'{REPORT}' --record run -- python3 job.py\n", "90 wide\r\n")
        self.assertIn("True True\r\n", printed)
        job = int(printed.rpartition("job ")[2].split()[0])
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 30, 120, 0, 0))
        answer("", "120 wide")
        answer("\x1a", "prompt>")
        self.wait_until(lambda: state_of(job) == "T")
        answer("fg\n", "job.py")
        answer("hello\n", "got hello")
        self.assertIn("ended by signal 2", answer("\x03", "prompt>"))
        answer("echo status $?\n", "status 130")


if __name__ == "__main__":
    unittest.main()
