#include "core/readers/program_log/line_shape.h"
#include "core/readers/program_log/log_reader.h"
#include "tests/core/program_log/logged_job.h"

#include <QFileInfo>

using namespace hws;
using namespace hws::test;

class LogLinesTest : public QObject
{
    Q_OBJECT

private slots:

    void eachLayoutOfALineGivesTheSameStepsAndCause_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("format");
        QTest::addColumn<QByteArray>("after");
        const auto add = [](const char* name, const char* before, const QString& format, const char* after) {
            QTest::newRow(name) << QByteArray(before) << format << QByteArray(after);
        };
        add("no level", "", u"yyyy-MM-dd HH:mm:ss,zzz"_s, " ");
        add("Hugging Face", "[INFO|trainer.py:3984] ", u"yyyy-MM-dd HH:mm:ss,zzz"_s, " >> ");
        add("glued to a bar",
            "\r 10%|#  | 1/10 [00:01<00:09,  1.02it/s]\r 20%|## | 2/10 [1:00:02<00:08,  1.01s/it][INFO|t.py:39] ",
            u"yyyy-MM-dd HH:mm:ss,zzz"_s, " >> ");
        add("Megatron", "7:  [", u"yyyy-MM-dd HH:mm:ss"_s, "] ");
        add("vLLM", "\x1b[1;36m(Worker pid=77)\x1b[0;0m INFO ", u"MM-dd HH:mm:ss"_s, " [worker.py:294] ");
        add("glog", "[rank0]:I", u"MMdd HH:mm:ss.zzz"_s, " 4242 train.py:12] ");
        add("loguru", "", u"yyyy-MM-dd HH:mm:ss.zzz"_s, " | INFO     | __main__:train:12 - ");
        add("offset", "", u"yyyy-MM-ddTHH:mm:ss.zzz+00:00"_s, " ");
        add("date", "", u"ddd MMM d HH:mm:ss 'UTC' yyyy"_s, ": ");
        add("no-break space", "", u"yyyy-MM-dd\u00A0HH:mm:ss"_s, " INFO ");
        add("tabs", "", u"yyyy-MM-dd HH:mm:ss"_s, "\t");
        add("syslog", "", u"MMM dd HH:mm:ss"_s, " ");
        add("day first", "", u"dd/MM/yyyy HH:mm:ss"_s, " - INFO - ");
        add("twelve hours", "", u"MM/dd/yyyy hh:mm:ss AP"_s, " - INFO - ");
        add("time of day", "[", u"HH:mm:ss"_s, "] ");
        add("stamped twice", "", u"yyyy-MM-ddTHH:mm:ss.zzz000'Z 2020-01-01' HH:mm:ss,zzz"_s, " INFO ");
    }

    void eachLayoutOfALineGivesTheSameStepsAndCause()
    {
        QFETCH(QByteArray, before);
        QFETCH(QString, format);
        QFETCH(QByteArray, after);
        const auto layout = [&](double time, const QByteArray& text) {
            return before + stampOf(time, format) + after + text + "\r\nTraceback: eta 0:01:54\r";
        };
        const QJsonValue run = LoggedJob("A title\n\n" + TrainingJob::log(layout)).run(u"--work tokens"_s);
        QCOMPARE(run[u"complete"], true);
        QCOMPARE(entryCalled(run[u"phases"], u"step N"_s)[u"count"], 40);
        QCOMPARE(entryCalled(run[u"spans"], u"job"_s)[u"start_s"], 10);
        QCOMPARE(entryCalled(run[u"spans"], u"job"_s)[u"duration_s"], 130);
        QCOMPARE(run[u"work"], 40'000);
        QCOMPARE(entryCalled(run[u"ledger"], u"stall"_s)[u"after"], u"Saving checkpoint to out/step_10"_s);
    }

    void numbersTakeTheirNames_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("names");
        QTest::addColumn<Values>("values");
        QTest::newRow("Megatron")
            << "iteration      10/    5000 | consumed samples:  640 | elapsed time per iteration (ms): 12.5 | lm loss: 1.2E+01 |"_ba
            << u"iteration,,consumed_samples,elapsed_time_per_iteration_ms,lm_loss"_s
            << Values{10, 5000, 640, 12.5, 12};
        QTest::newRow("dict") << "{'loss': -2.5, 'learning_rate': 3e-05, 'epoch': 0.25}"_ba
                              << u"loss,learning_rate,epoch"_s << Values{-2.5, 3e-5, 0.25};
        QTest::newRow("units") << "INFO [a.py:7] step=3 time 12 ms train/loss 2 | 1,500 tok/s | 1.5M tokens"_ba
                               << u",step,time,train_loss,tok_per_s,tokens"_s << Values{7, 3, 12, 2, 1500, 1.5e6};
        QTest::newRow("sentence") << "Epoch [2][10/500] processed 4096 tokens in 3 s"_ba
                                  << u"epoch,,,tokens,tokens_in"_s << Values{2, 10, 500, 4096, 3};
    }

    void numbersTakeTheirNames()
    {
        QFETCH(QByteArray, line);
        LineShape parts;
        parts.read(line.toStdString());
        Values values;
        readNumbers(parts.numbers(), values);
        QTEST(numberNames(parts.shape()).join(u','), "names");
        QTEST(values, "values");
    }

    void aLineComesBackAsItWasWritten()
    {
        WrittenLog log;
        const QString line = u"é <b>-3 gpu0 1,234.5e-3s 8f3a-77 nan%"_s;
        log.addLine(0, {}, line);
        log.addLine(0, {}, u"a \x01\t  b"_s);
        QCOMPARE(log.text->text(0), line);
        QCOMPARE(log.text->text(1), u"a b"_s);
    }

    void rowsOfTimeAndNameStayEvents()
    {
        QVERIFY(!isProgramLog(jobEvents()));
        QVERIFY(!isProgramLog("2026-06-01 12:00:10 load the big input\n2026-06-01 12:00:20 step 1\n"));
        QVERIFY(!isProgramLog("2026-06-01 12:00:10,686,setup\n2026-06-01 12:00:20,100,solve\n"));
        const LoggedJob job(jobEvents() + "oops\n" + jobEvents(noon + 100));
        HWS_CONTAINS(job.text().errors, "is no row of time,name");
    }

    void eachLayoutOfStampHasItsOwnZone()
    {
        const LoggedJob job("Start time: " + stampOf(noon + 2 * 3600 + 5, u"yyyy-MM-ddTHH:mm:ss"_s) + '\n' +
                            TrainingJob::log(TrainingJob::pythonLine, noon - 7 * 3600));
        const QJsonValue span = entryCalled(job.run()[u"spans"], u"job"_s);
        QCOMPARE(span[u"start_s"], 5);
        QCOMPARE(span[u"duration_s"], 135);
        HWS_CONTAINS(job.text().output, "moved 7 h ahead");
    }

    void aTimeThatALineOnlyMentionsIsNoPartOfTheJob()
    {
        QByteArray log = "Built: 2025-01-01 10:00:00\n" + TrainingJob::log();
        log.insert(log.indexOf('\n', 500) + 1, TrainingJob::pythonLine(noon + 7000, "is when it will end\n"));
        const QJsonValue run = LoggedJob(log).run();
        QCOMPARE(run[u"complete"], true);
        QCOMPARE(entryCalled(run[u"spans"], u"job"_s)[u"duration_s"], 130);
    }

    void aRunTakesOnlyItsOwnPartOfAnAppendedLog()
    {
        const LoggedJob job(TrainingJob::log(TrainingJob::pythonLine, noon - 300) + TrainingJob::log() +
                            TrainingJob::log(TrainingJob::pythonLine, noon + 300));
        const QJsonValue run = job.run(u"--work tokens"_s);
        QCOMPARE(run[u"complete"], true);
        QCOMPARE(run[u"work"], 40'000);
    }

    void samplesThatEndBeforeTheLogAreIncomplete()
    {
        const LoggedJob job(TrainingJob::log(TrainingJob::pythonLine, noon + 2 * 3600));
        job.write(u"gpu.csv"_s, TrainingJob::gpuLog(noon, 80));
        QCOMPARE(job.run()[u"complete"], false);
        QCOMPARE(job.run(u"--range job"_s)[u"complete"], false);
    }

    void aLogThatFitsSeveralZonesOrNoneAsksForOne()
    {
        const LoggedJob job(TrainingJob::log(TrainingJob::pythonLine, noon + 5 * 3600));
        job.write(u"gpu.csv"_s, SmiLog{.to = 3 * 3600, .step = 10}.text());
        QCOMPARE(job.run()[u"complete"], false);
        HWS_CONTAINS(job.text().output, "--time-zone FILE=ZONE");
        QCOMPARE(job.run(u"--time-zone train.log=UTC+05:00"_s)[u"complete"], true);
        job.write(u"train.log"_s, TrainingJob::log(TrainingJob::pythonLine, noon + 90 * 3600));
        HWS_CONTAINS(job.text().errors, "--time-zone FILE=ZONE");
    }

    void aFolderTakesItsLogButNoNoteWithADate()
    {
        const LoggedJob job;
        job.write(u"notes.txt"_s, "Submitted: 2026-06-01 11:50:00\nby hand, on the login node\n");
        job.write(u"temperature.log"_s,
                  "2026-06-01 11:50:00 40 C\n2026-06-01 12:00:00 41 C\n2026-06-01 12:10:00 42 C\n");
        const QJsonValue run = job.summary(u"."_s);
        QCOMPARE(run[u"complete"], true);
        QCOMPARE(entryCalled(run[u"phases"], u"step N"_s)[u"count"], 40);
        HWS_CONTAINS(job.call(u"--summary train.log"_s).errors, "give it to one with --events");
    }

    void mlperfRecordsMakeSpans()
    {
        QByteArray log;
        for (const auto& [time, key] : {std::pair(30, "run_start"),
                                        {30, "epoch_start"},
                                        {31, "epoch_start"},
                                        {50, "epoch_stop"},
                                        {60, "epoch_start"},
                                        {80, "epoch_stop"},
                                        {140, "run_stop"}})
            log += "3: :::MLLOG {\"time_ms\": " + QByteArray::number(qint64(noon + time) * 1000) + ", \"key\": \"" +
                   key + "\"}\n";
        const QJsonValue run = LoggedJob(log).run();
        QCOMPARE(entryCalled(run[u"spans"], u"run"_s)[u"duration_s"], 110);
        QCOMPARE(entryCalled(run[u"spans"], u"epoch"_s)[u"count"], 2);
        HWS_COMPARE_NEAR(entryCalled(run[u"spans"], u"epoch"_s)[u"energy_j"].toDouble(), 20'000, 100);
        QCOMPARE(run[u"phases"].toArray().size(), 1);
    }

    void theAnnotationsOfATraceAreStepsAndSpans()
    {
        const auto event = [](const char* category, const char* name, int start, int seconds) {
            return "{\"ph\": \"X\", \"cat\": \""_ba + category + "\", \"name\": \"" + name +
                   "\", \"ts\": " + QByteArray::number(start) + "e6, \"dur\": " + QByteArray::number(seconds) +
                   "e6, \"args\": {\"name\": 1}}";
        };
        const QByteArrayList events{
            event("user_annotation", "ProfilerStep#1", 30, 5), event("user_annotation", "forward", 31, 2),
            event("gpu_user_annotation", "ProfilerStep#1", 31, 9), event("cpu_op", "aten::mm", 31, 1),
            event("user_annotation", "ProfilerStep#2", 35, 5)};
        const QByteArray trace = "{\"traceEvents\": [" + events.join(',') +
                                 "], \"baseTimeNanoseconds\": " + QByteArray::number(qint64(noon)) + "000000000}";
        const QJsonValue run = LoggedJob(trace).run();
        const QJsonValue steps = entryCalled(run[u"phases"], u"step N"_s);
        QCOMPARE(steps[u"count"], 2);
        QCOMPARE(steps[u"start_s"], 30);
        QCOMPARE(steps[u"duration_s"], 10);
        QCOMPARE(run[u"spans"].toArray().size(), 1);
        QCOMPARE(entryCalled(run[u"spans"], u"forward"_s)[u"duration_s"], 2);
        HWS_CONTAINS(LoggedJob(trace.left(200)).text().errors, "cut short");
        HWS_CONTAINS(LoggedJob(QByteArray(trace).replace("baseTime", "other")).text().errors, "not on the wall clock");
    }

    void aFailedReadOfMlperfsMeterIsAGap()
    {
        QByteArray text;
        for (int second = 0; second <= 100; ++second)
            text += "Time," + stampOf(noon + second, u"MM-dd-yyyy HH:mm:ss.zzz"_s) + ",Watts," +
                    (second == 50 ? "-1.000000" : "700.000000") +
                    ",Volts,-1.000000,Mark,a_testing,Ch1,Watts,300.0,Ch2,Watts,400.0\n";
        const JobFolder job;
        job.write(u"spl.txt"_s, text);
        const QJsonValue run = job.summary(u"spl.txt"_s);
        QCOMPARE(run[u"kind"], u"mlperf-power"_s);
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 70'000, 1e-6);
        QCOMPARE(run[u"complete"], true);
    }

    void publishedLogsGiveTheirFigures()
    {
        const QString folder = externalSamplePath(u"job-logs"_s);
        if (!QFileInfo::exists(folder))
            QSKIP("The sample collection is not there");
        const JobFolder job;
        const QJsonValue vllm = job.summary(u"--range job '%1/vllm-mi300x'"_s.arg(folder));
        HWS_COMPARE_NEAR(vllm[u"energy_j"].toDouble(), 143'000, 1000);
        const QJsonValue mlperf = job.summary(u"'%1/mlperf-inference-8xa100'"_s.arg(folder));
        HWS_COMPARE_NEAR(entryCalled(mlperf[u"spans"], u"power"_s)[u"mean_power_w"].toDouble(), 2195, 1);

        job.write(u"gpu.csv"_s, SmiLog{.to = 900, .step = 1, .start = 1'662'603'020}.text());
        const QJsonValue deepcam = job.summary(u"gpu.csv --events '%1/mllog-deepcam.txt'"_s.arg(folder));
        QCOMPARE(entryCalled(deepcam[u"spans"], u"epoch"_s)[u"count"], 9);
        HWS_COMPARE_NEAR(entryCalled(deepcam[u"spans"], u"run"_s)[u"duration_s"].toDouble(), 781.925, 1e-3);
    }
};

HWS_TEST_SUITE(LogLinesTest)
#include "log_lines_test.moc"
