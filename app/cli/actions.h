#pragma once

#include "app/cli/options.h"
#include "core/export/plot_data.h"
#include "core/export/stacked_figure.h"
#include "core/sheets/sheet.h"

#include <functional>

namespace hws::cli {

/// The drawing that hws-viewer lends to the actions. hws-report has none, as it links no Qt Gui. All throw Error.
struct ImageWriters {
    std::function<void(const Plot&, const PlotZoom&, const ImageOptions&, QIODevice&)> plot;
    /// Draws Workspace::heatmap over Workspace::zoom.
    std::function<void(const Workspace&, const Catalog&, const ImageOptions&, QIODevice&)> heatmap;
    std::function<void(const StackedFigure&, const ImageOptions&, QIODevice&)> figure;
    std::function<void(const Box&, const ImageOptions&, QIODevice&)> box;
};

/// Of inputs that gave no error: checked, and cut to the range. Throws Error.
Workspace readyWorkspace(const Options& options, OpenedInputs opened,
                         const std::function<void(const std::vector<Warning>&)>& warn);

/// Carries out any action but Window, and prints what goes wrong. It needs no application object of its own.
ExitCode runAction(const Options& options, const ImageWriters& images = {});

/// Prints the mistake, and returns nothing, for a wrong command line.
std::optional<Options> readCommandLine(Program program, int argc, char** argv);

} // namespace hws::cli
