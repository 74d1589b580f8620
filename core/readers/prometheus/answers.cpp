#include "core/readers/prometheus/answers.h"

#include "core/model/parallel.h"
#include "core/readers/prometheus/points.h"
#include "core/readers/prometheus/series_finder.h"

#include <QRegularExpression>

namespace hws::prometheus {
namespace {

constexpr size_t batchBytes = size_t{512} * 1024;

bool takeBatch(SeriesFinder& finder, std::vector<FoundSeries>& batch)
{
    batch.clear();
    for (size_t bytes = 0; bytes < batchBytes;) {
        std::optional<FoundSeries> found = finder.next();
        if (!found)
            break;
        bytes += found->points.size() + sizeof(FoundSeries);
        batch.push_back(std::move(*found));
    }
    return !batch.empty();
}

void noteTimes(AnswerFile& file)
{
    std::vector<const Column*> longest(file.answers.size());
    for (const RecordedSeries& series : file.series) {
        const Range own{series.times.front(), series.times.back()};
        std::optional<Range>& time = file.answers[series.answer].time;
        time = time.value_or(own).united(own);
        if (const Column*& best = longest[series.answer]; !best || series.times.size() > best->size())
            best = &series.times;
    }
    for (size_t index = 0; index < longest.size(); ++index) {
        file.answers[index].step = longest[index] ? usualStep(*longest[index]) : 0;
        for (Warning& problem : file.answers[index].problems)
            problem.file = file.path;
    }
}

[[noreturn]] void refuseWithoutSeries(const AnswerFile& file)
{
    for (const Answer& answer : file.answers) {
        if (!answer.problems.empty())
            throw Error(answer.problems.front().message);
    }
    throw Error(u"the answer of Prometheus holds no series; check the query's names and its time"_s);
}

} // namespace

QString Labels::value(std::initializer_list<QStringView> names) const
{
    for (const QStringView name : names) {
        for (const auto& [own, text] : pairs) {
            if (own == name)
                return text;
        }
    }
    return {};
}

bool holdsAnswers(const QByteArray& head)
{
    static const QRegularExpression envelope(uR"re("resultType"\s*:\s*"(matrix|vector|scalar|string)")re"
                                             uR"re(|"status"\s*:\s*"error"\s*,\s*"errorType")re"
                                             uR"re(|"errorType"\s*:\s*"\w+"\s*,\s*"status"\s*:\s*"error")re"_s);
    static const QRegularExpression labels(uR"("metric"\s*:\s*\{)"_s);
    static const QRegularExpression points(uR"re(("values"\s*:\s*\[|"value"\s*:)\s*\[\s*[\d.]+\s*,\s*")re"_s);
    static const QRegularExpression start(uR"(\A(\s*[#/`].*\n)*\s*[{[])"_s);
    if (!QString::fromLatin1(head.left(512)).contains(start))
        return false;
    const QString text = QString::fromLatin1(head.left(Input::headSize));
    return text.contains(envelope) || (text.contains(labels) && text.contains(points));
}

AnswerFile readAnswers(Input& input)
{
    AnswerFile file{input.path()};
    SeriesFinder finder(input);
    std::vector<size_t> damaged;
    std::vector<std::vector<FoundSeries>> batches(input.workersFor(batchBytes));
    const auto convert = [&](size_t worker) {
        for (FoundSeries& found : batches[worker])
            found.isDamaged = !readPoints(found.points, found.series);
    };
    const auto keep = [&](size_t worker) {
        for (FoundSeries& found : batches[worker]) {
            if (found.isDamaged)
                damaged.push_back(found.series.answer);
            else if (!found.series.times.empty())
                file.series.push_back(std::move(found.series));
        }
    };
    parallelInOrder(batches.size(), {[&](size_t worker) { return takeBatch(finder, batches[worker]); }, convert, keep});
    file.answers = finder.takeAnswers();
    damaged.erase(std::ranges::unique(damaged).begin(), damaged.end());
    for (const size_t answer : damaged)
        file.answers[answer].problems.push_back(warningWithAdvice(
            WarningKind::Unreadable, 0, u"the values of a series are no pairs of Unix seconds and a number"_s,
            u"save the answer as it comes"_s));
    if (file.series.empty())
        refuseWithoutSeries(file);
    noteTimes(file);
    return file;
}

} // namespace hws::prometheus
