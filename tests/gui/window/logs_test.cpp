#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"
#include "views/log_dialog.h"
#include "widgets/common/banner.h"
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QTableWidget>

using namespace hws;
using namespace hws::test;

class LogsTest : public QObject
{
    Q_OBJECT

private slots:

    void anUnclearTableIsAskedAboutOnceForItsHeader()
    {
        const Scratch scratch;
        Viewer viewer({scratch.write(u"a.csv"_s, "time,<b>P\n0,100\n1,100\n2,100\n")});
        QVERIFY(!viewer.workspace().runs.at(0).summary->energy);
        auto& dialog = viewer.find<LogDialog>();
        QCOMPARE(viewer.find<QTableWidget>({}, &dialog).horizontalHeaderItem(1)->text(), u"<b>P"_s);
        viewer.find<QComboBox>(u"use2"_s).setCurrentText(u"Power in kW"_s);
        dialog.accept();
        viewer.waitForLoad();
        QCOMPARE(viewer.workspace().runs.size(), 1U);
        HWS_COMPARE_NEAR(viewer.workspace().runs[0].summary->energy, 200'000, 1e-6);

        Viewer later({scratch.write(u"b.csv"_s, "time,<b>P\n0,1\n1,1\n")}, Viewer::Settings::Kept);
        QVERIFY(!later.findChild<LogDialog*>());
        HWS_COMPARE_NEAR(later.workspace().runs.at(0).summary->energy, 1000, 1e-6);
        later.trigger(u"logColumns"_s);
        later.waitForLoad();
        QCOMPARE(later.find<QComboBox>(u"use2"_s).currentText(), u"Power in kW"_s);
    }

    void aLogWithoutTimeIsAskedForItsInterval()
    {
        Viewer viewer({dataPath(u"logs/dcgmi_dmon.log"_s)});
        HWS_CONTAINS(viewer.charts().first()->plot().xLabel, u"Sample number");
        viewer.find<QDoubleSpinBox>(u"interval"_s).setValue(1);
        viewer.find<LogDialog>().accept();
        viewer.waitForLoad();
        HWS_COMPARE_NEAR(viewer.workspace().runs.at(0).summary->duration, 4, 1e-9);
    }

    void aLogOfTheSameTimeCanBeAddedToTheRun()
    {
        Viewer viewer({dataPath(u"logs/nvidia_smi.csv"_s)});
        viewer.drop({dataPath(u"logs/energibridge.csv"_s)});
        auto& offer = viewer.find<Banner>(u"joinOffer"_s);
        QCOMPARE(offer.message(), u"energibridge was recorded at the same time as nvidia_smi."_s);
        for (QPushButton* button : offer.findChildren<QPushButton*>()) {
            if (button->text() == u"Make One Run")
                button->click();
        }
        viewer.waitForLoad();
        viewer.drop({dataPath(u"logs/events.csv"_s)});
        viewer.trigger(u"reload"_s);
        viewer.waitForLoad();
        QCOMPARE(viewer.failure(), QString());
        QCOMPARE(offer.message(), QString());
        QCOMPARE(viewer.workspace().runs.size(), 1U);
        HWS_COMPARE_NEAR(viewer.workspace().runs[0].summary->energy, 1540, 1e-6);
        QCOMPARE(viewer.workspace().runs[0].summary->phases.back().name, u"solve"_s);
    }

    void eventsNeedARun()
    {
        Viewer viewer;
        viewer.drop({dataPath(u"logs/events.csv"_s)});
        HWS_CONTAINS(viewer.failure(), u"open their recording first");
    }
};

HWS_TEST_SUITE(LogsTest)
#include "logs_test.moc"
