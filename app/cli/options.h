#pragma once

#include "core/analysis/comparison/comparison_limit.h"
#include "core/export/image_options.h"
#include "core/export/report/report.h"
#include "core/workspace/opening/open_inputs.h"

namespace hws::cli {

enum class Program { Viewer, Report };

enum class Action {
    Window,
    Help,
    Version,
    ExportHtml,
    ExportPlots,
    ExportData,
    ExportTrace,
    Summary,
    Compare,
    Heatmap,
    Analyze,
    Trend
};

enum class Format { Text, Json, Csv, Markdown, Png, Svg, Pdf };

enum ExitCode : int { Done = 0, Failed = 1, WrongUsage = 2, LimitExceeded = 3, TooNoisy = 4 };

class UsageError : public Error
{
public:
    using Error::Error;
};

/// A command line that has been checked.
struct Options {
    Program program = Program::Report;
    Action action = Action::Window;
    /// Files, folders or one workspace file, with file:// URLs turned into paths.
    QStringList inputs;
    /// Empty for the action's default.
    QString output;
    Format format = Format::Text;

    LoadOptions load;
    bool follows = false;
    std::optional<Alignment> alignment;
    QString viewConfig;
    /// Where a default_views.yaml may lie.
    QString programFolder;
    QString customPlots;

    ReportOptions report;
    bool isWide = false;
    bool usesUnixTime = false;
    QString plotFolder;
    QStringList figures;
    /// Its format is not set.
    ImageOptions imageLook;
    /// Either end may be infinite.
    std::optional<Range> range;
    Questions questions;
    QStringList baselines;
    std::vector<ComparisonLimit> limits;
    /// A comparison is asked for, in whichever form.
    bool compares = false;
    HeatmapOptions heatmap;
    /// The heatmap shows the second run minus the first.
    bool heatmapDifference = false;
    /// Its extractTable is read when the workspace is opened.
    MatrixOptions matrix;

    /// Set where the action draws, which takes Qt Gui.
    std::optional<ImageOptions> image() const;
    /// What lies outside the range is dropped. The other actions zoom to it.
    bool cutsToRange() const;
    OpenRequest request() const;
};

/// `arguments` begins with the program's name. Throws UsageError.
Options parseOptions(Program program, const QStringList& arguments);

QString helpText(Program program);

} // namespace hws::cli
