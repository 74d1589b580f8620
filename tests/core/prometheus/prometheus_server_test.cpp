#include "tests/core/prometheus/made_answers.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

using namespace hws;
using namespace hws::test;

/// A real server on loopback, which holds two jobs on one GPU.
class PrometheusServerTest : public QObject
{
    Q_OBJECT

    static QByteArray openMetrics(MadeAnswer answer)
    {
        std::ranges::stable_sort(answer, {}, &MadeSeries::name);
        QByteArray text;
        for (const MadeSeries& series : answer) {
            const QByteArray labels = QByteArray(series.labels).replace("=", "=\"").replace(" ", "\",");
            for (int second = series.from; second <= series.to; second += series.step)
                text += series.name + '{' + labels + "\"} " + exactNumber(series.value(second)).toUtf8() + ' ' +
                        QByteArray::number(qint64(noon) + second) + '\n';
        }
        return text + "# EOF\n";
    }

    static QString timeAt(int second) { return QString::number(qint64(noon) + second); }

    /// Returns the path of the answer.
    QString ask(const QString& name, const QString& endpoint, const QStringList& fields) const
    {
        QStringList arguments{u"-qsS"_s, u"--noproxy"_s, u"*"_s, u"-o"_s, m_scratch.path(name)};
        for (const QString& field : fields)
            arguments << u"--data-urlencode"_s << field;
        QProcess::execute(u"curl"_s, arguments << u"http://%1/api/v1/%2"_s.arg(m_address, endpoint));
        return m_scratch.path(name);
    }

    const QString m_query =
        u"query={__name__=~\"DCGM_FI_DEV_(POWER_USAGE|TOTAL_ENERGY_CONSUMPTION|GPU_UTIL)|DCGM_FI_PROF_GR_ENGINE_ACTIVE\"}"_s;
    const QString m_energies = u"7: 240000 J, 8: 234000 J, (no job): 6000 J"_s;
    Scratch m_scratch;
    QProcess m_server;
    QString m_address;

private slots:
    void initTestCase()
    {
        for (const QString& program : {u"prometheus"_s, u"promtool"_s, u"curl"_s}) {
            if (QStandardPaths::findExecutable(program).isEmpty())
                QSKIP("It needs prometheus, promtool and curl");
        }
        const QString samples = m_scratch.write(u"samples.txt"_s, openMetrics(busyGpu("gpu=0 hpc_job=7", 0, 1200) +
                                                                              busyGpu("gpu=0 hpc_job=8", 1230, 2400)));
        const QString data = m_scratch.path(u"data"_s);
        QCOMPARE(QProcess::execute(u"promtool"_s,
                                   {u"tsdb"_s, u"create-blocks-from"_s, u"openmetrics"_s, u"-q"_s, samples, data}),
                 0);
        m_server.setProcessChannelMode(QProcess::MergedChannels);
        m_server.start(u"prometheus"_s, {u"--config.file="_s + m_scratch.write(u"config.yml"_s, "global: {}\n"),
                                         u"--storage.tsdb.path="_s + data, u"--storage.tsdb.retention.time=100y"_s,
                                         u"--web.listen-address=127.0.0.1:0"_s});
        static const QRegularExpression listening(u"Listening on\" address=(127\\.0\\.0\\.1:\\d+)"_s);
        QString log;
        while (!(log.contains(u"Server is ready") && log.contains(listening)) && m_server.waitForReadyRead(60'000))
            log += QString::fromUtf8(m_server.readAll());
        m_address = listening.match(log).captured(1);
        QVERIFY2(!m_address.isEmpty(), qPrintable(log));
    }

    void cleanupTestCase()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    void rawSamplesOfTwoAnswersAreOneHistory()
    {
        const QString range = m_query + u"[30m]"_s;
        QCOMPARE(energiesOf(workspaceFrom({ask(u"1.json"_s, u"query"_s, {range, u"time="_s + timeAt(1700)}),
                                           ask(u"2.json"_s, u"query"_s, {range, u"time="_s + timeAt(3500)})})),
                 m_energies);
    }

    void resampledValuesGiveTheSameEnergies()
    {
        for (const QString& step : {u"step=30"_s, u"step=5"_s}) {
            const QStringList fields{m_query, u"start="_s + timeAt(-600), u"end="_s + timeAt(3600), step};
            QCOMPARE(energiesOf(workspaceFrom({ask(u"range.json"_s, u"query_range"_s, fields)})), m_energies);
        }
    }

    void aRefusalIsQuoted()
    {
        const QStringList fields{m_query, u"start="_s + timeAt(0), u"end="_s + timeAt(86'400), u"step=1"_s};
        HWS_CONTAINS(errorOf([&] { workspaceFrom({ask(u"error.json"_s, u"query_range"_s, fields)}); }),
                     u"11,000 points");
    }
};

HWS_TEST_SUITE(PrometheusServerTest)
#include "prometheus_server_test.moc"
