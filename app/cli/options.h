#pragma once

#include "core/export/report/report.h"
#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/output/image_options.h"

namespace hws::cli {

enum class Program { Viewer, Report };

enum class Format { Text, Json, Csv, Markdown, Png, Svg, Pdf };

enum ExitCode : int { Done = 0, Failed = 1, WrongUsage = 2, LimitExceeded = 3, TooNoisy = 4 };

/// A command line that has been checked.
struct Options {
    Program program = Program::Report;
    /// Help or the version, which is printed in the place of any action.
    QString reply;
    Action action = Action::Window;
    /// The value of an action that takes one.
    QString actionValue;
    /// Files, folders or one workspace file, with file:// URLs turned into paths.
    QStringList inputs;
    Settings settings;
    /// What --record runs.
    QByteArrayList command;

    // These follow from the above.
    Format format = Format::Text;
    LoadOptions load;
    /// Where a default_views.yaml may lie.
    QString programFolder;
    /// A comparison is asked for, in whichever form.
    bool compares = false;

    bool opensWindow() const { return action == Action::Window && reply.isEmpty(); }
    /// Set where the action draws, which takes Qt Gui.
    std::optional<ImageOptions> image() const;
    ReportOptions report() const;
    /// What lies outside the range is dropped. The other actions zoom to it.
    bool cutsToRange() const;
    OpenRequest request() const;
};

/// `arguments` begins with the program's name. Throws UsageError and FormulaError.
Options parseOptions(Program program, const QStringList& arguments);

} // namespace hws::cli
