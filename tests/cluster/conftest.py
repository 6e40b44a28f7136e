"""A real Slurm of one node. It has its own loopback network and its own /etc/slurm."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest

import harness
from harness import PROJECT, Workdir

# Only a fault is ever waited for this long, however busy the machine.
wait_until = partial(harness.wait_until, seconds=900)

PROGRAMS = ("ip", "mariadbd", "munged", "sbatch", "slurmctld", "slurmd", "slurmdbd")
CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MessageTimeout=60
MinJobAge=86400
OverTimeLimit=UNLIMITED
JobRequeue=0
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=usual Nodes=localhost Default=YES State=UP
PartitionName=other-one Nodes=localhost State=UP
"""
ACCOUNTING = """\
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePass={folder}/munge.socket
AccountingStorageEnforce=associations
"""
DATABASE = """\
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
DbdHost=localhost
SlurmUser=root
PidFile={folder}/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
"""
# Slurm resolves no name on a machine whose only address is 127.0.0.1.
ISOLATE = """ip link set lo up && ip address add 127.0.0.2/8 dev lo &&
mount --bind "$0" /etc/slurm && echo ready && exec cat"""
# The node's processes have a namespace of their own, so they all end with the first.
NODE = ["unshare", "--pid", "--mount-proc", "--kill-child", "sh", "-c", "slurmd -D -N localhost; :"]
SHORT_WAITS = ["--seconds-between-status-checks=1", "--slurm-init-seconds-before-status-checks=1"]


class Submitting(Workdir):
    """Runs through a profile, of which only the waits between checks are shortened."""

    profile = None

    def start(self, *arguments, **options):
        profile = f"--profile={PROJECT}/profiles/{self.profile}"
        return super().start(*arguments, profile, *SHORT_WAITS, **options)

    def conflab_run(self, *arguments):
        """The profile by its short name, from a folder that does not hold it."""
        command = [*self.prefix, sys.executable, "-m", "conflab.cli", "run"]
        command += ["--profile", f"profiles/{self.profile}", *arguments, *SHORT_WAITS]
        return subprocess.run(command, cwd=self.path, capture_output=True, text=True)


class Slurm:
    def __init__(self, namespaces, folder, stack):
        self.folder, self.stack = folder, stack
        # Put before a command, this runs it on the submit host.
        self.prefix = ["nsenter", f"--target={namespaces}", "--net", "--mount", "--wd=."]

    def workdir(self, path, profile):
        work = Submitting(path)
        work.prefix = [*self.prefix, "env", "SBATCH_PARTITION=other-one", "SBATCH_ACCOUNT=our-lab"]
        work.profile = profile
        return work

    def output(self, *command):
        return subprocess.run([*self.prefix, *command], capture_output=True, text=True).stdout

    def start(self, *command):
        log = self.stack.enter_context((self.folder / f"{command[0]}.log").open("a"))
        # Should the tests be killed, the daemon goes with them.
        command = [*self.prefix, "setpriv", "--pdeathsig=KILL", *command]
        daemon = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        self.stack.enter_context(daemon)
        self.stack.callback(daemon.kill)  # Nothing that it holds is needed later.
        return daemon

    def boot_node(self):
        self.node = self.start(*NODE)
        wait_until(lambda: self.output("scontrol", "show", "slurmd"), f"slurmd; see {self.folder}")

    def cut_power(self):
        """Every process on the node ends at once. It then comes back, without its jobs."""
        self.node.kill()
        wait_until(lambda: not self.output("scontrol", "show", "slurmd"), "the node to die")
        # Slurm would do this by itself after five minutes.
        self.output("scontrol", "update", "NodeName=localhost", "State=DOWN", "Reason=no power")
        self.boot_node()

    def jobs(self, folder, *fields):
        """Fields of squeue for each job that was submitted from a folder, oldest first."""
        columns = "|".join(["%Z", *fields])
        lines = self.output("squeue", "--noheader", "--states=all", "--sort=i", "-o", columns)
        rows = [line.split("|") for line in lines.splitlines()]
        return [tuple(row[1:]) for row in rows if row[0] == str(folder)]

    def ended_jobs(self, folder, *fields):
        """A run may learn that its last job is done before Slurm does."""
        busy = {("RUNNING",), ("COMPLETING",)}
        wait_until(lambda: not busy & set(self.jobs(folder, "%T")), "the jobs to end")
        return self.jobs(folder, *fields)


@contextmanager
def running(folder, accounting=False):
    missing = [program for program in PROGRAMS if not shutil.which(program)]
    if missing or os.geteuid():
        pytest.fail(f"These tests need root and the packages in .ci/run. Not found: {missing}")
    (folder / "etc").mkdir()
    files = {"slurm.conf": CONFIGURATION + ACCOUNTING * accounting, "slurmdbd.conf": DATABASE}
    for name, text in files.items():
        (folder / "etc" / name).touch(0o600)
        (folder / "etc" / name).write_text(text.format(folder=folder))
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    munge = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        isolate = ["unshare", "--net", "--mount", "sh", "-c", ISOLATE, folder / "etc"]
        holder = stack.enter_context(subprocess.Popen(isolate, **pipes))
        assert holder.stdout.readline() == "ready\n", "Could not make namespaces for Slurm."
        slurm = Slurm(holder.pid, folder, stack)
        slurm.start("munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *munge)
        wait_until((folder / "munge.socket").exists, f"munged; see {folder}")
        if accounting:
            _start_accounting(slurm, folder)
        slurm.start("slurmctld", "-D")
        slurm.boot_node()
        wait_until(lambda: slurm.output("sinfo", "-ho", "%t") == "idle\n", f"Slurm; see {folder}")
        yield slurm


def _start_accounting(slurm, folder):
    install = ["mariadb-install-db", "--no-defaults", "--force", f"--datadir={folder}/database"]
    slurm.output(*install, "--innodb-log-file-size=8M")
    places = [f"--datadir={folder}/database", f"--socket={folder}/database.socket"]
    options = ["--user=root", "--skip-grant-tables", "--bind-address=127.0.0.1"]
    slurm.start("mariadbd", "--no-defaults", *places, *options, "--innodb-log-file-size=8M")
    wait_until((folder / "database.socket").exists, f"MariaDB; see {folder}")
    slurm.start("slurmdbd", "-D")
    wait_until(lambda: slurm.output("sacctmgr", "show", "cluster"), f"slurmdbd; see {folder}")
    for entity in ("cluster test", "account our-lab", "user root account=our-lab"):
        slurm.output("sacctmgr", "--immediate", "add", *entity.split())


@pytest.fixture(scope="session")
def slurm(tmp_path_factory):
    with running(tmp_path_factory.mktemp("slurm")) as cluster:
        yield cluster


@pytest.fixture
def slurm_with_accounting(tmp_path_factory):
    with running(tmp_path_factory.mktemp("accounting"), accounting=True) as cluster:
        yield cluster


@pytest.fixture
def slurm_of_ones_own(tmp_path_factory):
    with running(tmp_path_factory.mktemp("own")) as cluster:
        yield cluster
