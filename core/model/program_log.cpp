#include "core/model/program_log.h"

#include "core/model/parallel.h"

#include <cmath>

namespace hws {

QString ProgramLog::Figure::unitOfWork() const
{
    const QStringList words = name.split(u'_');
    const auto plural =
        std::ranges::find_if(words, [](const QString& word) { return word.endsWith(u's') && !word.endsWith(u"ss"); });
    return plural == words.end() || plural->size() < 3 ? words.last() : plural->chopped(1);
}

std::vector<quint32> ProgramLog::linesContaining(const QString& words) const
{
    // Most of a line is its shape, which thousands share.
    std::vector<std::optional<bool>> isInShape(text->shapeCount());
    const bool hasDigit = std::ranges::any_of(words, [](QChar each) { return each.isDigit(); });
    std::vector<char> isFound(size());
    for (size_t place = 0; place < size() && !hasDigit; ++place) {
        std::optional<bool>& known = isInShape[shapeOf(place)];
        if (!known)
            known = QString::fromUtf8(QByteArrayView(text->shape(shapeOf(place)))).contains(words, Qt::CaseInsensitive);
        const QLatin1StringView numbers(QByteArrayView(text->numbersOf(lines[place])));
        isFound[place] = char(*known || numbers.contains(words, Qt::CaseInsensitive));
    }
    parallelFor(hasDigit ? workerCount() : 0, [&](size_t worker) {
        for (size_t place = size() * worker / workerCount(); place < size() * (worker + 1) / workerCount(); ++place)
            isFound[place] = char(textOf(place).contains(words, Qt::CaseInsensitive));
    });
    std::vector<quint32> places;
    for (size_t place = 0; place < size(); ++place) {
        if (isFound[place] != 0)
            places.push_back(quint32(place));
    }
    return places;
}

double ProgramLog::shiftTo(const Sampler& sampler) const
{
    return originNs && sampler.originNs ? double(*originNs - *sampler.originNs) / 1e9 : 0;
}

const ProgramLog::Figure* ProgramLog::findAmount(const QString& name) const
{
    const QString wanted = name.toLower().remove(u"program."_s).replace(u' ', u'_');
    std::vector<const Figure*> alike;
    for (const Figure& figure : figures) {
        if (figure.isRate())
            continue;
        if (figure.name == wanted)
            return &figure;
        if (figure.name.split(u'_').contains(wanted))
            alike.push_back(&figure);
    }
    return alike.size() == 1 ? alike.front() : nullptr;
}

const ProgramLog::Figure* ProgramLog::evidentWork() const
{
    // Where lines are several steps apart, an amount may be that of one step or of them all.
    const bool hasEachStep = advances.extremes().value_or(Range()).high == 1;
    for (const QString& noun : {u"tokens"_s, u"samples"_s, u"images"_s, u"examples"_s}) {
        const Figure* figure = findAmount(noun);
        if (figure && (figure->isRunningTotal || (figure->name == noun && hasEachStep)))
            return figure;
    }
    return nullptr;
}

Values ProgramLog::amountsOf(const Figure& figure) const
{
    Values amounts = figure.values.decoded();
    const Values steps = advances.decoded();
    if (!figure.isRunningTotal) {
        std::ranges::transform(amounts, steps, amounts.begin(),
                               [](double each, double count) { return each > 0 ? each * count : 0; });
        return amounts;
    }
    const double usual = usualStep(amounts);
    double last = std::numeric_limits<double>::infinity();
    for (double& amount : amounts) {
        const double total = amount;
        if (std::isnan(total)) {
            amount = 0;
            continue;
        }
        // A job that resumes begins with all that it has done before.
        if (total >= last)
            amount = total - last;
        else if (total > 2 * usual)
            amount = usual;
        last = total;
    }
    return amounts;
}

double ProgramLog::amountWithin(const Values& amounts, Range time) const
{
    const Column::Window starts(stepStarts);
    const Column::Window ends(stepEnds);
    double sum = 0;
    for (auto step = size_t(std::ranges::upper_bound(stepEnds, time.low) - stepEnds.begin());
         step < amounts.size() && starts[step] <= time.high; ++step) {
        const Range own{starts[step], ends[step]};
        sum += own.span() > 0 ? amounts[step] * own.overlap(time) / own.span() : amounts[step];
    }
    return sum;
}

QString stepPhaseName()
{
    return u"step N"_s;
}

QString jobSpanName()
{
    return u"job"_s;
}

} // namespace hws
