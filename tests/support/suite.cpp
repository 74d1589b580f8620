#include "tests/support/suite.h"

#include "core/model/text.h"

#include <QFileInfo>
#include <QTest>

#include <map>

namespace hws::test {
namespace {

std::map<QString, SuiteFactory>& suites()
{
    static std::map<QString, SuiteFactory> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory factory)
{
    return suites().emplace(QFileInfo(QString::fromUtf8(sourceFile)).baseName(), factory).second;
}

int runSuites(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) + u"_test"_s : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qCritical("There is no suite in %s.cpp", qPrintable(wanted));
        return 1;
    }
    bool failed = false;
    for (const auto& [name, factory] : suites()) {
        if (wanted.isEmpty() || name == wanted)
            failed |= QTest::qExec(factory().get(), arguments) != 0;
    }
    return failed ? 1 : 0;
}

} // namespace hws::test
