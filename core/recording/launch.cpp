#include "core/recording/launch.h"

#include "core/recording/visible_gpus.h"

namespace hws {

Launch launchOf(const QProcessEnvironment& environment)
{
    const auto text = [&](const char* name) { return environment.value(QString::fromLatin1(name)); };
    const auto tasks = [&](const QString& name, const char* task, const char* count) {
        const Launch launch{name, text(task).toInt(), text(count).toInt()};
        const bool isOneOfMany = launch.taskCount > 1 && launch.task >= 0 && launch.task < launch.taskCount;
        return isOneOfMany ? launch : Launch{u"run"_s};
    };
    // mpirun comes first: within Slurm, the variables of a step are then those of its helper on each node.
    if (!text("OMPI_COMM_WORLD_SIZE").isEmpty()) {
        const QString key = shortKeyOf(text("PMIX_NAMESPACE") + text("OMPI_MCA_ess_base_jobid"));
        return tasks(u"mpi-%1-run"_s.arg(key), "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE");
    }
    // MPICH and Intel MPI give a launch no name, so launches are told apart by counting them.
    if (!text("PMI_SIZE").isEmpty()) {
        const QString key = shortKeyOf(text("SLURM_JOB_ID") + text("PBS_JOBID") + u' ' + text("PMI_SIZE"));
        return tasks(u"mpi-%1-run"_s.arg(key), "PMI_RANK", "PMI_SIZE");
    }
    // A batch script is no step, and of a step with a terminal only the first task has the user's shell.
    bool isStep = false;
    const int step = text("SLURM_STEP_ID").toInt(&isStep);
    if (!isStep || step < 0 || !text("SLURM_PTY_PORT").isEmpty())
        return {u"run"_s};
    return tasks(u"slurm-%1.%2-run"_s.arg(text("SLURM_JOB_ID").toULongLong()).arg(step), "SLURM_PROCID",
                 "SLURM_STEP_NUM_TASKS");
}

} // namespace hws
