#pragma once

#include "tests/support/files.h"

#include <QJsonObject>

namespace hws::test {

struct Finished {
    /// -1 after a signal.
    int exitCode = -1;
    QByteArray output;
    QByteArray errors;

    QJsonObject json() const;
};

/// Runs a shell script in tests/data/hws, with the program as $0 and the arguments as $@.
Finished runInShell(const QString& script, const QString& program, const QStringList& arguments);

/// `prefix` stands before the program on the shell's command line, to set variables or limits.
Finished runProgram(const QString& program, const QStringList& arguments, const QString& prefix = {});

/// Prefixes that each put a program into another locale and time zone. The German locale is compiled into `scratch`;
/// without its sources the list is empty.
QStringList foreignSettings(const Scratch& scratch);

} // namespace hws::test
