#include "tests/core/logs/log_text.h"
#include "tests/core/report_program.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace hws;
using namespace hws::test;

class FieldTest : public QObject
{
    Q_OBJECT

private slots:

    void noFileGivesAWrongCompleteFigure_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("need");
        QTest::addColumn<double>("joules");
        const QString path = externalSamplePath(u"field/expected.json"_s);
        if (!QFile::exists(path))
            QSKIP("The sample collection is not beside the checkout");
        // These have an energy only through their --interval.
        const QHash<QString, double> withInterval{{u"nvidia-smi-csv/noheader-power-temp.csv"_s, 44491.2},
                                                  {u"script-csv/rapl-bars-no-time.csv"_s, 298.632}};
        const QJsonObject all = QJsonDocument::fromJson(fileContents(path)).object();
        for (const QString& name : all.keys()) {
            const QStringList options = all[name][u"options"].toVariant().toStringList();
            const double joules = all[name][u"energy_j"].toDouble(-1);
            const QString need = all[name][u"need"].toString();
            QTest::newRow(qPrintable(name)) << name << options << need << withInterval.value(name, joules);
            if (!options.isEmpty())
                QTest::newRow(qPrintable(name + u" without options"_s))
                    << name << QStringList() << u"never wrong"_s << joules;
        }
    }

    void noFileGivesAWrongCompleteFigure()
    {
        QFETCH(const QString, name);
        QFETCH(const QStringList, options);
        QFETCH(const QString, need);
        QFETCH(const double, joules);
        const Finished report = callReport(
            QStringList{u"--summary"_s, u"--format=json"_s, externalSamplePath(u"field/"_s + name)} + options);
        const QJsonArray runs = report.json().value(u"runs").toArray();
        double sum = 0;
        bool hasFigure = !runs.isEmpty();
        // This logger paused for an eighth of its time. The energy is as expected, and rightly called incomplete.
        const bool hasHole = name == u"jsonl/aipowermeter.json" && !options.isEmpty();
        for (const QJsonValue run : runs) {
            sum += run[u"energy_j"].toDouble();
            hasFigure &= !run[u"energy_j"].isNull() && run[u"complete"].toBool() != hasHole;
        }
        QVERIFY2(need == u"never wrong" || !runs.isEmpty(), report.errors);
        QVERIFY2(need != u"right" || hasFigure, report.errors);
        if (hasFigure)
            HWS_COMPARE_NEAR(sum, joules, 0.02 * joules);
        else
            QVERIFY(!report.errors.isEmpty());
    }
};

HWS_TEST_SUITE(FieldTest)
#include "field_test.moc"
