#include "core/analysis/analysis.h"

#include "core/analysis/findings/run_findings.h"

namespace hws {

Analysis analyse(std::vector<const OpenRun*> runs, Matrix matrix)
{
    Analysis analysis{.matrix = std::move(matrix)};
    analysis.found = {analysis.matrix.findings, analysis.matrix.notes};

    for (const OpenRun* run : runs)
        analysis.runs.insert(run->id, run);
    std::erase_if(runs, [](const OpenRun* run) { return run->run->samplers.empty(); });
    std::ranges::stable_sort(runs, naturalLess, [](const OpenRun* run) -> const QString& { return run->run->label; });
    for (const OpenRun* run : runs) {
        Findings own = findInRun(*run);
        for (Finding& finding : own.findings) {
            if (analysis.runs.size() > 1)
                finding.message.prepend(u"In %1, "_s.arg(run->label));
            analysis.found.findings.push_back(std::move(finding));
        }
        analysis.found.notes << own.notes;
    }
    analysis.found.notes.removeDuplicates();
    return analysis;
}

} // namespace hws
