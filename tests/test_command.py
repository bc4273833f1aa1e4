import operator
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from monoise_py import ModelError, MonoiseError, Normalizer, __version__
from monoise_py.storage.folder import bundled_names


def start(command, *arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen([*command, *map(str, arguments)], stdin=pipe, stdout=pipe, stderr=pipe)


def test_output_depends_on_neither_locale_nor_hash_seed(process):
    text = "social ppl r anoying 🙂\nwhaat a wierdd dayy\n".encode()
    runs = [
        process("normalize", "--n-best", 5, input=text, env={"PYTHONHASHSEED": seed, "LC_ALL": "C"})
        for seed in "12"
    ]
    assert runs[0].stdout == runs[1].stdout
    assert "social people are annoying 🙂" in runs[0].stdout.decode()
    assert runs[0].stderr == b""


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_line_is_answered_at_once_and_an_interrupt_is_quiet(command, jobs):
    with start(command, "normalize", "-j", jobs) as child:
        for _ in range(3):
            child.stdin.write(b"ppl\n")
            child.stdin.flush()
            assert child.stdout.readline() == b"people\n"
        child.send_signal(signal.SIGINT)
        assert (child.wait(30), child.stderr.read()) == (130, b"")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_is_quiet(command, write, jobs):
    with start(command, "normalize", write("a.txt", "ppl r ok\n" * 100_000), "-j", jobs) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.wait(30), child.stderr.read()) == (141, b"")


def test_a_killed_run_leaves_no_output(command, tmp_path):
    with start(command, "normalize", "-o", tmp_path / "out.txt") as child:
        child.stdin.write(b"ppl\n" * 50_000)
        child.stdin.flush()
        child.kill()
    assert not (tmp_path / "out.txt").exists()


def wait_until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")


def workers_of(child):
    return [p for p in psutil.Process(child.pid).children() if "LokyProcess" in str(p.cmdline())]


def test_a_hangup_leaves_no_draft(command, tmp_path):
    with start(command, "normalize", "-o", tmp_path / "out.txt") as child:
        wait_until(lambda: list(tmp_path.iterdir()))
        child.send_signal(signal.SIGHUP)
        assert (child.wait(30), list(tmp_path.iterdir())) == (129, [])


def test_an_interrupt_while_a_library_loads_is_quiet(process, write, tmp_path):
    write(
        "numpy.py",
        "import signal\ntry:\n signal.raise_signal(2)\nfinally:\n raise ImportError('failed')\n",
    )
    done = process("normalize", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.fixture
def busy(command, write):
    """A run with two jobs, and its worker, which has only just started."""
    source = write("a.txt", "ppl r ok\n" * 500_000)
    arguments = [*command, "normalize", source, "-j2", "-o", source.with_name("b.txt")]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, start_new_session=True) as child:
        yield child, wait_until(lambda: workers_of(child))[0]
        child.kill()


def test_an_interrupt_while_a_worker_starts_is_quiet(busy):
    child, worker = busy
    wait_until(lambda: worker.cpu_times().user > 0.05)
    os.killpg(child.pid, signal.SIGINT)
    assert (child.communicate(timeout=60)[1], child.returncode) == (b"", 130)


def test_a_killed_worker_is_one_line(busy):
    child, worker = busy
    worker.kill()
    message = child.communicate(timeout=60)[1]
    assert message.startswith(b"monoise: a worker process was killed") and message.count(b"\n") == 1


def test_workers_end_with_their_parent(busy):
    child, worker = busy
    wait_until(lambda: worker.num_threads() > 1)
    child.kill()
    child.communicate(timeout=60)  # the pipe closes only when every process has ended


def test_a_worker_without_the_model_says_so(tmp_path):
    shutil.copytree(Path(__file__).parent / "cases/format-1/toy", tmp_path / "model")
    normalizer = Normalizer.load(tmp_path / "model")
    shutil.rmtree(tmp_path / "model")
    with pytest.raises(ModelError, match="a worker cannot open the model"):
        list(normalizer.pipe(["ye kyng"], jobs=2))


@pytest.mark.parametrize("jobs", [None, -1000, np.int64(1)])
def test_jobs_count_as_in_joblib(en, jobs):
    assert list(en.pipe(["ppl"], jobs)) == ["people"]


def test_missing_values_of_any_type_pass_through(en):
    import pandas as pd

    missing = [pd.NaT, pd.NA, np.float32("nan"), None]
    assert all(map(operator.is_, en.pipe(missing), missing))


def test_a_scheduler_without_workers_or_lost_says_so(en, monkeypatch):
    from distributed import LocalCluster

    def posts():
        cluster.close()
        yield "ppl"

    monkeypatch.setattr("monoise_py.parallel.workers.PATIENCE", 2)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        with pytest.raises(MonoiseError, match="has no workers"):
            list(en.pipe(["ppl"], scheduler=cluster.scheduler_address))
        with pytest.raises(MonoiseError, match="lost the Dask scheduler"):
            list(en.pipe(posts(), scheduler=cluster.scheduler_address))


def test_a_full_disk_is_one_line_and_leaves_the_old_output(process, write, tmp_path):
    source, output = write("a.txt", ("x" * 99 + "\n") * 300_000), write("out.txt", "old")
    limit = 25_000_000  # above the temporary files that KenLM reads
    done = process(
        "normalize",
        source,
        "-o",
        output,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert done.returncode == 1 and done.stderr.count(b"\n") == 1
    assert output.read_text() == "old" and len(list(tmp_path.iterdir())) == 2


def test_a_line_past_the_limit_is_refused(cli, write):
    assert "line 2: over 67,108,864 characters" in cli(
        "normalize", write("a.txt", "ok\n" + "a" * 68_000_000), fails=True
    )


def test_dask_survives_a_killed_worker(cli, command, write):
    from distributed import Client, LocalCluster

    source = write("a.txt", "".join(f"ppl r comin at {n} wrd{n % 2000}\n" for n in range(40_000)))
    expected = cli("normalize", source).encode()
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        worker = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--no-nanny",
            "--nthreads=1",
            "--no-dashboard",
            "--host=127.0.0.1",
        ]
        workers = [subprocess.Popen(worker, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=60)
            with start(
                command, "normalize", source, "--scheduler", cluster.scheduler_address
            ) as child:
                head = child.stdout.read(len(expected) // 4)
                workers[0].kill()
                assert head + child.stdout.read() == expected
                assert child.wait(60) == 0
        finally:
            for each in workers:
                each.kill()
                each.wait()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-m", "xx"], "there is no model 'xx': name a model's folder, or one of da, de, en"),
        (["missing.txt"], "cannot read missing.txt: No such file"),
        (["--min-confidence", "2"], "from 0 to 1"),
        (["--encoding", "nope"], "unknown encoding"),
        (["-j", "0"], "number of processes"),
        (["--column", "body"], "text has no columns"),
        (["-o", "no/such/folder.txt"], "there is no folder"),
        (["-o", "new/"], "names a folder"),
        (["--nonsense"], "--help"),
    ],
)
def test_mistakes_get_one_line(cli, arguments, message):
    assert message in cli("normalize", *arguments, fails=True)


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch, toy_gold):
    monkeypatch.setitem(sys.modules, "gensim", None)
    assert 'pip install ".[train]"' in cli(
        "train", toy_gold, "--lang", "xx", "-o", "model", fails=True
    )


def test_explain_models_and_version(cli):
    row = next(line for line in cli("explain", "see ppl").splitlines() if line.startswith("ppl"))
    assert "people" in row and "lookup" in row and "shortening" in row
    rows = cli("models").split("\n\n")[0].splitlines()[2:]
    assert [row.split()[0] for row in rows] == bundled_names()
    assert cli("--version") == f"monoise {__version__}\n"
