from harness import Workdir


def test_without_data_a_run_builds_what_needs_none_and_ends_with_one_message(tmp_path):
    figure, claims = "results/comay2023/figures/fig01.pdf", "results/comay2023/claims.csv"
    run = Workdir(tmp_path).snakemake(figure, claims)
    assert run.returncode != 0
    assert (tmp_path / figure).exists() and not (tmp_path / claims).exists()
    assert run.stdout.count("./run demo") == 1 and "data_mirrors" in run.stdout
    assert "Traceback" not in run.stdout


def test_a_file_that_changed_after_it_was_fetched_is_refused(mirror, tmp_path):
    folder = Workdir(tmp_path, [mirror]).build("data/comay2023/data_experiment5.csv")
    folder.edit("data/comay2023/data_experiment5.csv", "TRUE", "FALSE")
    run = folder.snakemake("results/comay2023/experiments/5/trials.csv")
    assert run.returncode != 0 and "data_experiment5.csv is not the pinned file" in run.stdout
