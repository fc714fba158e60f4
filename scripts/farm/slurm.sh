#!/bin/bash
# Renders in shards as a Slurm job array, waits, then checks that every frame is there and current.
#   slurm.sh 50 --cpus-per-task 4 --time 10 -- fire.json --size 3840x2160 -o frames/
# shellcheck source=scripts/farm/common.sh
. "$(dirname "$0")/common.sh"

# A task may see more cores than it was given, so it is told how many to use.
submit() {
    sbatch --wait --job-name brazier --array "1-$shards" "$@" <<END
#!/bin/bash
exec $(shard_command "\$SLURM_ARRAY_TASK_ID" "\${SLURM_CPUS_PER_TASK:-1}")
END
}

run_farm "$@"
