#include "app/cli/record_action.h"

#include "app/cli/action_table.h"
#include "app/cli/actions.h"
#include "app/cli/memory.h"
#include "app/cli/terminal.h"
#include "core/recording/recorder.h"
#include "core/sheets/ledger/ledger_boxes.h"
#include "core/sheets/sheet_text.h"

#include <QFileInfo>

namespace hws::cli {
namespace {

/// On stderr, since stdout is the job's.
void printAnswerOfRecording(Options options, const QString& recording)
{
    options.inputs = QStringList{recording};
    OpenedInputs opened = openInputs(options.request());
    if (!opened.errors.empty())
        throw Error(opened.errors.front());
    const Workspace workspace = readyWorkspace(options, std::move(opened), printWarnings);
    printMessage(u'\n' + sheetAsText(QFileInfo(recording).path(), fleetSheet(workspace)).trimmed());
}

} // namespace

int recordAndAnswer(const Options& options)
{
    const Tell tell = [&](const QString& line) {
        printMessage(programName(options.program) + u": "_s + printable(line));
    };
    const RecordedJob job = recordJob(options.actionValue, options.command, tell);
    // Whatever goes wrong now, the exit code is the job's.
    try {
        if (!job.finishedRecording.isEmpty())
            printAnswerOfRecording(options, job.finishedRecording);
    } catch (const Error& error) {
        tell(error.text());
    } catch (const std::bad_alloc&) {
        printMemoryFailure();
    }
    endLikeJob(job);
    return job.exitCode;
}

} // namespace hws::cli
