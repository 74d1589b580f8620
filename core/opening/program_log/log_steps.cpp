#include "core/opening/program_log/log_steps.h"

#include "core/model/parallel.h"
#include "core/readers/program_log/line_shape.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace hws {
namespace {

constexpr size_t fewestSteps = 8;

/// Follows a number through lines of one shape. Several ranks may each print a step, and a count may begin anew.
struct StepCounter {
    double last = std::numeric_limits<double>::quiet_NaN();
    size_t restarts = 0;

    /// Nothing where the line is of a step that is known; 0 where the count begins.
    std::optional<double> advanceTo(double value)
    {
        const bool beginsAnew = value < last / 2 || value + 8 < last;
        if (std::isnan(value) || (value <= last && !beginsAnew))
            return std::nullopt;
        restarts += size_t(beginsAnew);
        const double advance = value > last ? value - last : 0;
        last = value;
        return advance;
    }
};

bool isNamedAsSteps(const QString& name)
{
    static const QRegularExpression ofSteps(u"(^|_)(steps?|iters?|iterations?|it|batch|updates?)(_num)?$"_s);
    return name.contains(ofSteps);
}

/// How likely the number is to count the steps: about how many it counts, and 0 where it does not count up.
double weightAsCounter(const Values& values, const QString& name)
{
    static const QRegularExpression ofRounds(u"(^|_)(epoch|round)(_num)?$"_s);
    static const QRegularExpression ofProcesses(u"(^|_)(rank|gpu|cuda|device|worker|node|pid|port)$"_s);
    if (name.isNull() || name.contains(ofProcesses))
        return 0;
    StepCounter counter;
    Values advances;
    for (const double value : values) {
        if (const std::optional<double> advance = counter.advanceTo(value))
            advances.push_back(*advance);
    }
    const size_t count = advances.size();
    const double usual = lowerMedian(advances);
    const bool isEven =
        usual > 0 && usual == std::floor(usual) && 4 * size_t(std::ranges::count(advances, usual)) >= 3 * count;
    const bool isNamed = isNamedAsSteps(name);
    const bool countsUp = isNamed || name.contains(ofRounds) ? isEven || 10 * counter.restarts <= count
                                                             : isEven && 10 * counter.restarts <= count;
    return count < fewestSteps || !countsUp ? 0 : double(count) * (isNamed ? 4 : 1);
}

struct StepShape {
    quint32 shape = 0;
    size_t counter = 0;
    double weight = 0;
    QStringList names;
};

StepShape asStepShape(const ProgramLog& log, quint32 shape, size_t lineCount)
{
    constexpr size_t mostStudied = 2000;
    StepShape found{.shape = shape, .names = numberNames(log.text->shape(shape))};
    std::vector<Values> columns(size_t(found.names.size()));
    Values row;
    size_t studied = 0;
    for (size_t place = 0; place < log.size() && studied < std::min(lineCount, mostStudied); ++place) {
        if (log.shapeOf(place) != shape)
            continue;
        ++studied;
        readNumbers(log.text->numbersOf(log.lines[place]), row);
        for (size_t number = 0; number < columns.size(); ++number)
            columns[number].push_back(row[number]);
    }
    for (size_t number = 0; number < columns.size(); ++number) {
        const double weight =
            weightAsCounter(columns[number], found.names[qsizetype(number)]) * double(lineCount) / double(studied);
        if (weight > found.weight) {
            found.weight = weight;
            found.counter = number;
        }
    }
    return found;
}

/// Its weight is 0 where no lines count up.
StepShape likeliestStepShape(const ProgramLog& log)
{
    constexpr size_t mostCandidates = 16;
    std::vector<quint32> counts(log.text->shapeCount());
    std::vector<quint32> shapes;
    for (size_t place = 0; place < log.size(); ++place) {
        if (log.roles[place] == ProgramLog::Role::Mark && ++counts[log.shapeOf(place)] == fewestSteps)
            shapes.push_back(log.shapeOf(place));
    }
    std::ranges::stable_sort(shapes, std::greater(), [&](quint32 shape) { return counts[shape]; });
    shapes.resize(std::min(shapes.size(), mostCandidates));
    StepShape best;
    for (const quint32 shape : shapes) {
        if (StepShape found = asStepShape(log, shape, counts[shape]); found.weight > best.weight)
            best = std::move(found);
    }
    return best;
}

std::string withoutBlanks(std::string_view shape)
{
    std::string letters(shape);
    std::erase(letters, ' ');
    return letters;
}

/// For each shape whose lines are steps, where it has each of the steps' numbers; -1 for one that it lacks.
using StepShapes = std::unordered_map<quint32, std::vector<qsizetype>>;

/// A program may pad a number differently as it grows, or print a further figure now and then. Such a line begins like
/// the others up to the number after the counter, and has most of their names.
StepShapes shapesLike(const StepShape& steps, const LogText& text)
{
    constexpr size_t mostShapes = 64;
    const std::string own = withoutBlanks(text.shape(steps.shape));
    const auto leading = std::min(qsizetype(steps.counter) + 2, steps.names.size());
    size_t length = 0;
    for (qsizetype number = 0; number < leading; ++number)
        length = own.find(LogText::numberMark, length) + 1;
    const std::string lead = qsizetype(steps.counter) + 1 == leading ? own : own.substr(0, length);
    const auto named = std::ranges::count(steps.names, false, &QString::isEmpty);
    StepShapes shapes;
    std::vector<qsizetype>& same = shapes[steps.shape];
    same.resize(size_t(steps.names.size()));
    std::iota(same.begin(), same.end(), 0);
    for (quint32 shape = 0; shape < text.shapeCount() && shapes.size() < mostShapes; ++shape) {
        const std::string other = withoutBlanks(text.shape(shape));
        if (shape == steps.shape || !other.starts_with(lead))
            continue;
        const QStringList names = numberNames(text.shape(shape));
        std::vector<qsizetype> places = same;
        qsizetype shared = 0;
        for (qsizetype number = 0; number < steps.names.size(); ++number) {
            const QString& name = steps.names[number];
            if (number >= leading && other != own)
                places[size_t(number)] = name.isEmpty() ? -1 : names.indexOf(name, leading);
            shared += qsizetype(!name.isEmpty() && places[size_t(number)] >= 0);
        }
        if (other == own || (3 * shared > 2 * named && qsizetype(steps.counter) + 1 < leading))
            shapes[shape] = std::move(places);
    }
    return shapes;
}

bool isRunningTotal(const Column& values)
{
    constexpr size_t mostStudied = 10'000;
    Values some = values.decoded(0, std::min(values.size(), mostStudied));
    std::erase_if(some, [](double value) { return std::isnan(value); });
    size_t rises = 0;
    size_t falls = 0;
    for (size_t step = 1; step < some.size(); ++step) {
        rises += size_t(some[step] > some[step - 1]);
        falls += size_t(some[step] < some[step - 1]);
    }
    // One that is rounded, as "1.2M" is, stands still for many steps.
    return (falls == 0 && rises + 1 >= fewestSteps) || (rises > 0 && 5 * rises >= 4 * (some.size() - 1));
}

/// Gathers the numbers of the steps' lines, a block at a time so that only packed columns grow with the log.
class StepTable
{
public:
    StepTable(ProgramLog& log, const StepShape& steps, const StepShapes& shapes)
        : m_log(log)
        , m_steps(steps)
        , m_shapes(shapes)
        , m_columns(size_t(steps.names.size()))
    {
    }

    void add(std::span<const quint32> candidates)
    {
        const size_t width = m_columns.size();
        m_rows.resize(candidates.size() * width);
        parallelFor(workerCount(), [&](size_t worker) {
            Values row;
            const size_t end = candidates.size() * (worker + 1) / workerCount();
            for (size_t index = candidates.size() * worker / workerCount(); index < end; ++index) {
                readNumbers(m_log.text->numbersOf(m_log.lines[candidates[index]]), row);
                std::ranges::transform(m_shapes.at(m_log.shapeOf(candidates[index])),
                                       m_rows.begin() + std::ptrdiff_t(index * width),
                                       [&](qsizetype place) { return place < 0 ? std::nan("") : row[size_t(place)]; });
            }
        });
        std::vector<size_t> kept;
        for (size_t index = 0; index < candidates.size(); ++index) {
            m_log.roles[candidates[index]] = ProgramLog::Role::Step;
            const double count = m_rows[index * width + m_steps.counter];
            if (const std::optional<double> advance = m_counter.advanceTo(count)) {
                kept.push_back(index);
                places.push_back(candidates[index]);
                // What a count begins with is settled once the usual advance is known.
                advances.push_back(*advance > 0 ? *advance : -std::max(count, 1.0));
            }
        }
        parallelFor(width, [&](size_t number) {
            if (m_steps.names[qsizetype(number)].isEmpty())
                return;
            Values values(kept.size());
            std::ranges::transform(kept, values.begin(), [&](size_t index) { return m_rows[index * width + number]; });
            m_columns[number] = m_columns[number].appended(values);
        });
    }

    std::vector<ProgramLog::Figure> figures() const
    {
        std::vector<ProgramLog::Figure> named;
        for (size_t number = 0; number < m_columns.size(); ++number) {
            const QString& name = m_steps.names[qsizetype(number)];
            const qsizetype earlier = m_steps.names.first(qsizetype(number)).count(name);
            if (m_columns[number].extremes())
                named.push_back({earlier == 0 ? name : u"%1_%2"_s.arg(name).arg(earlier + 1), m_columns[number],
                                 number == m_steps.counter || isRunningTotal(m_columns[number])});
        }
        return named;
    }

    std::vector<quint32> places;
    Values advances;

private:
    ProgramLog& m_log;
    const StepShape& m_steps;
    const StepShapes& m_shapes;
    StepCounter m_counter;
    Values m_rows;
    std::vector<Column> m_columns;
};

} // namespace

std::vector<quint32> findSteps(ProgramLog& log)
{
    const StepShape steps = likeliestStepShape(log);
    if (steps.weight == 0)
        return {};
    const size_t blockSize = std::max<size_t>(Chunk::capacity, (size_t{1} << 19U) / size_t(steps.names.size()));
    const StepShapes shapes = shapesLike(steps, *log.text);
    StepTable table(log, steps, shapes);
    std::vector<quint32> block;
    for (size_t place = 0; place < log.size(); ++place) {
        if (const quint32 shape = log.shapeOf(place); shape == steps.shape || shapes.contains(shape))
            block.push_back(quint32(place));
        if (block.size() == blockSize || place + 1 == log.size())
            table.add(std::exchange(block, {}));
    }
    log.figures = table.figures();

    constexpr std::ptrdiff_t enough = 1000;
    const double usual = lowerMedian(
        {table.advances.begin() + 1, table.advances.begin() + std::min(std::ssize(table.advances), enough)});
    // A fraction, such as that of an epoch, does not say how many steps a line stands for.
    const bool countsWholeSteps =
        usual >= 1 && usual == std::floor(usual) && isNamedAsSteps(steps.names[qsizetype(steps.counter)]);
    for (double& advance : table.advances) {
        if (!countsWholeSteps)
            advance = 1;
        else if (advance < 0)
            advance = std::min(-advance, usual);
    }
    log.advances = std::move(table.advances);
    const Column::Window times(log.times);
    Values ends(table.places.size());
    std::ranges::transform(table.places, ends.begin(), [&](quint32 place) { return times[place]; });
    log.stepEnds = std::move(ends);
    return std::move(table.places);
}

} // namespace hws
