#pragma once

#include <QObject>
#include <QStringList>

#include <memory>

namespace hws::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* sourceFile, SuiteFactory factory);

/// `PROGRAM NAME [QTest options]` runs the suite in NAME_test.cpp; `PROGRAM` alone runs every suite.
int runSuites(QStringList arguments);

} // namespace hws::test

/// Stands after the Qt Test class of a NAME_test.cpp.
#define HWS_TEST_SUITE(Class)                                                                                          \
    [[maybe_unused]] const bool registered##Class =                                                                    \
        hws::test::registerSuite(__FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
