#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace hws;
using namespace hws::test;

class TutorialTest : public QObject
{
    Q_OBJECT

private slots:
    void eachCommandPrintsTheLinesBelowIt()
    {
        const Scratch scratch;
        const QDir examples(dataPath(u"../../resources/examples"_s));
        for (const QString& name : examples.entryList(QDir::Files))
            QVERIFY(QFile::copy(examples.filePath(name), scratch.path(name)));
        const QByteArrayList lines = fileContents(dataPath(u"../../docs/tutorial.md"_s)).split('\n');
        std::optional<Finished> finished;
        int checkedLines = 0;
        for (const QByteArray& line : lines) {
            if (line.startsWith("$ hws-report ")) {
                const QString arguments = QString::fromUtf8(line).section(u' ', 2);
                finished = runInShell(u"cd \"$1\" && \"$0\" "_s + arguments, reportProgram(), {scratch.path()});
                QCOMPARE(finished->exitCode, 0);
                QCOMPARE(finished->errors, QByteArray());
            } else if (line.startsWith("```")) {
                finished.reset();
            } else if (finished) {
                HWS_CONTAINS(finished->output, line);
                ++checkedLines;
            }
        }
        QVERIFY(checkedLines >= 10);
    }
};

HWS_TEST_SUITE(TutorialTest)
#include "tutorial_test.moc"
