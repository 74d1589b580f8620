#pragma once

#include "core/export/report/report.h"

class QWidget;

namespace hws {

class Session;

enum class SampleLayout { Long, Wide, Trace };

// Each asks where to save, and writes a snapshot of the whole workspace in the background.

void askToSaveWorkspace(Session& session, QWidget* window);
void askToExportReport(Session& session, const ReportOptions& options);
/// Every sample that the filters show, as one CSV table.
void askToExportSamples(Session& session, SampleLayout layout);

} // namespace hws
