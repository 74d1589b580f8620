#pragma once

#include "app/cli/options.h"
#include "core/sheets/sheet.h"

#include <functional>

namespace hws::cli {

/// One line on stderr.
void printMessage(const QString& message);
void printWarnings(const std::vector<Warning>& warnings);

/// Throws Error when stdout cannot be written.
void printOutput(const QByteArray& text);

/// As Markdown, or else as text.
QByteArray sheetInFormat(Format format, const QString& heading, const Sheet& sheet);

/// Every file that the command reads, none of which it may overwrite.
QStringList inputPaths(const Options& options, const Workspace& workspace);

bool isStdoutTerminal();
bool writesToStdout(const Options& options);

/// Writes an action's result to the file of `-o`, or else to stdout. Only a terminal gets control characters escaped.
void writeResult(const Options& options, const Workspace& workspace, const std::function<void(QIODevice&)>& write);
void writeResult(const Options& options, const Workspace& workspace, const QByteArray& contents);

} // namespace hws::cli
