#include "tests/gui/support/viewer.h"
#include "tests/support/checks.h"
#include "tests/support/training_job.h"
#include "widgets/sheet/table_view.h"

#include <QComboBox>
#include <QLineEdit>

using namespace hws;
using namespace hws::test;

class FleetPageTest : public QObject
{
    Q_OBJECT

private slots:

    void aFleetIsSearchedAndAClickOpensAJob()
    {
        const Scratch scratch;
        for (int job = 0; job < 20; ++job)
            scratch.write(u"%1.csv"_s.arg(QString(3, QChar(u'a' + job))),
                          TrainingJob::gpuLog(noon + 1000 * job, 150 + job));
        scratch.write(u"empty.csv"_s, "");
        Viewer viewer({scratch.path()});
        viewer.openTab(u"Fleet"_s);
        auto& table = viewer.find<TableView>({}, &viewer.find<QWidget>(u"Runs, the most waste first"_s));
        const QAbstractItemModel& rows = *table.model();
        QCOMPARE(rows.rowCount(), 21);
        QCOMPARE(rows.index(0, 0).data().toString(), u"ttt"_s);
        QCOMPARE(rows.index(20, 0).data().toString(), u"empty.csv"_s);

        viewer.find<QLineEdit>(u"searchRows"_s).setText(u"CCC"_s);
        QCOMPARE(rows.rowCount(), 1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(rows.index(0, 0)).center());
        QCOMPARE(viewer.workspace().currentTab, u"Summary"_s);
        QVERIFY(std::ranges::any_of(viewer.findChildren<QComboBox*>(), [](const QComboBox* box) {
            return box->isVisible() && box->currentText() == u"ccc";
        }));
    }

    void aBadFileKeepsItsRowWhenOthersAreAdded()
    {
        const Scratch scratch;
        const auto job = [&](const QString& name) { return scratch.write(name, TrainingJob::gpuLog()); };
        Viewer viewer({job(u"a.csv"_s), scratch.write(u"empty.csv"_s, "")});
        viewer.drop({job(u"b.csv"_s)});
        QCOMPARE(viewer.workspace().unread.size(), 1U);
        viewer.drop({job(u"empty.csv"_s)});
        QVERIFY(viewer.workspace().unread.empty() && viewer.workspace().leftOut.empty());
    }
};

HWS_TEST_SUITE(FleetPageTest)
#include "fleet_page_test.moc"
