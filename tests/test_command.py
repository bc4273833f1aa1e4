import resource
import signal
import subprocess
import sys

import pytest

from monoise_py import __version__
from monoise_py.store import bundled_names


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
    assert [line.split()[0] for line in cli("models").splitlines()[2:20]] == bundled_names()
    assert cli("--version") == f"monoise {__version__}\n"
