#include "core/readers/formulas/formula.h"

#include "core/readers/formulas/time_functions.h"

#include <QRegularExpression>

#include <cmath>
#include <muParser.h>

namespace hws {
namespace {

// A variable takes the place of what it stands for, and is padded to its length, so muparser's positions are the
// user's. The shortest operand, "a.b", has room for two digits.
constexpr size_t mostVariables = 100;
constexpr QStringView bareOperand = uR"([A-Za-z_]\w*\.\w[\w.]*)";

std::string variableName(size_t index)
{
    return '_' + std::to_string(index);
}

QByteArray paddedVariable(size_t index, qsizetype length)
{
    return QByteArray::fromStdString(variableName(index)).leftJustified(length);
}

void defineVariables(mu::Parser& parser, Values& variables)
{
    for (size_t index = 0; index < variables.size(); ++index)
        parser.DefineVar(variableName(index), &variables[index]);
}

QString faultText(mu::EErrorCodes code, const QString& token)
{
    switch (code) {
    case mu::ecUNEXPECTED_EOF:
    case mu::ecEMPTY_EXPRESSION:
        return u"the formula ends too early"_s;
    case mu::ecMISSING_PARENS:
        return u"a closing bracket is missing"_s;
    case mu::ecMISSING_ELSE_CLAUSE:
        return u"a \"?\" lacks its \":\""_s;
    case mu::ecTOO_MANY_PARAMS:
        return u"the function has too many arguments"_s;
    case mu::ecTOO_FEW_PARAMS:
        return u"the function has too few arguments"_s;
    case mu::ecUNASSIGNABLE_TOKEN:
        return u"\"%1\" is no function, number or GROUP.METRIC"_s.arg(token);
    default:
        return u"\"%1\" cannot stand here"_s.arg(token);
    }
}

/// The first of these characters that no bracket encloses, from `start` on; the end where there is none.
qsizetype endOfArgument(const QByteArray& text, qsizetype start, QByteArrayView enders)
{
    int depth = 0;
    for (; start < text.size() && (depth > 0 || !enders.contains(text[start])); ++start)
        depth += (text[start] == '(' ? 1 : 0) - (text[start] == ')' ? 1 : 0);
    return start;
}

/// A gap in any input that it uses is a gap, also under min() or a condition.
Values calculate(const QByteArray& arithmetic, const std::vector<Values>& inputs, std::vector<size_t>& used)
{
    mu::Parser parser;
    Values variables(inputs.size());
    defineVariables(parser, variables);
    parser.SetExpr(arithmetic.toStdString());
    for (const auto& [name, variable] : parser.GetUsedVar())
        used.push_back(size_t(variable - variables.data()));
    Values results(inputs.front().size());
    for (size_t sample = 0; sample < results.size(); ++sample) {
        bool isGap = false;
        for (const size_t input : used) {
            variables[input] = inputs[input][sample];
            isGap |= std::isnan(variables[input]);
        }
        const double result = parser.Eval();
        results[sample] = isGap || !std::isfinite(result) ? std::nan("") : result;
    }
    return results;
}

} // namespace

FormulaError::FormulaError(const QString& definition, qsizetype start, qsizetype length, const QString& fault)
    : Error(u"at character %1 of the formula, %2"_s.arg(QString::number(start + 1), fault))
    , m_definition(definition)
    , m_fault(fault)
    , m_start(start)
    , m_length(std::max<qsizetype>(length, 1))
{
}

QString FormulaError::pointedAt() const
{
    return u"  %1\n  %2%3"_s.arg(printable(m_definition), QString(printable(m_definition.left(m_start)).size(), u' '),
                                 QString(m_length, u'^'));
}

Formula::Formula(const QString& definition)
    : m_definition(definition)
{
    const qsizetype start = readName();
    const QByteArray text = withOperandsAsVariables(start);
    checkSyntax(text);
    if (m_operands.empty())
        throw FormulaError(definition, start, definition.size() - start,
                           u"no series is named; write one as GROUP.METRIC, such as power.power_usage"_s);
    splitIntoSteps(text);
}

QString Formula::spelling(const QString& name)
{
    static const QRegularExpression bare(QRegularExpression::anchoredPattern(bareOperand));
    return bare.match(name).hasMatch() ? name : u'{' + name + u'}';
}

QStringList Formula::functionNames()
{
    return u"smooth rate integral abs sqrt exp ln log10 min max"_s.split(u' ');
}

qsizetype Formula::readName()
{
    static const QRegularExpression head(uR"(^\s*(?:derived\.)?(\w*)\s*(?:\[([^\]]*)\]\s*)?(=?))"_s);
    const QRegularExpressionMatch match = head.match(m_definition);
    if (match.capturedLength(1) == 0 || match.capturedLength(3) == 0)
        throw FormulaError(m_definition, match.capturedLength(1) == 0 ? match.capturedStart(1) : match.capturedEnd(), 1,
                           u"it must begin with NAME= or NAME[UNIT]=, and a name has only letters, digits and _"_s);
    m_series = {.group = u"derived"_s,
                .metric = match.captured(1),
                .unit = match.captured(2).trimmed(),
                .title = match.captured(1),
                .recordedName = m_definition,
                .isFromFormula = true};
    return match.capturedEnd();
}

QByteArray Formula::withOperandsAsVariables(qsizetype start)
{
    static const QRegularExpression operand(uR"(\{([^{}]+)\}|(?<![\w.])(%1))"_s.arg(bareOperand));
    // muparser would take these for our variables, an assignment and a text.
    static const QRegularExpression refused(uR"((?<!\w)_\d\w*|(?<![<>=!])=(?!=)|"|[^ -~\t])"_s);
    QString rest = QString(start, u' ') + m_definition.mid(start);
    for (const QRegularExpressionMatch& match : operand.globalMatch(QString(rest))) {
        m_operands.push_back({match.captured(1) + match.captured(2), match.capturedStart(), match.capturedLength()});
        rest.replace(match.capturedStart(), match.capturedLength(), QString(match.capturedLength(), u' '));
    }
    if (const QRegularExpressionMatch match = refused.match(rest); match.hasMatch())
        throw FormulaError(m_definition, match.capturedStart(), match.capturedLength(),
                           faultText(mu::ecUNEXPECTED_OPERATOR, match.captured()));
    if (m_operands.size() > mostVariables)
        throw FormulaError(m_definition, m_operands[mostVariables].start, m_operands[mostVariables].length,
                           u"there are more than %1 operands; derive a part first"_s.arg(mostVariables));
    QByteArray text = rest.toLatin1();
    for (size_t index = 0; index < m_operands.size(); ++index)
        text.replace(m_operands[index].start, m_operands[index].length,
                     paddedVariable(index, m_operands[index].length));
    return text;
}

void Formula::checkSyntax(const QByteArray& text) const
{
    mu::Parser parser;
    Values variables(m_operands.size());
    defineVariables(parser, variables);
    parser.DefineFun("smooth", +[](double value, double) { return value; });
    for (const char* name : {"rate", "integral"})
        parser.DefineFun(name, +[](double value) { return value; });
    try {
        parser.SetExpr(text.toStdString());
        parser.Eval();
    } catch (const mu::ParserError& error) {
        // Its position is that of the token for some errors, and of the token's end for others.
        const QByteArray token = QByteArray::fromStdString(error.GetToken()).trimmed().split(' ').front();
        const qsizetype near = std::clamp<qsizetype>(error.GetPos(), 0, text.size());
        const qsizetype start = token.isEmpty() ? near : std::max<qsizetype>(text.lastIndexOf(token, near), 0);
        const auto operand = std::ranges::find(m_operands, start, &Operand::start);
        const qsizetype length = operand == m_operands.end() ? token.size() : operand->length;
        throw FormulaError(m_definition, start, length, faultText(error.GetCode(), m_definition.mid(start, length)));
    }
    if (const qsizetype comma = endOfArgument(text, 0, ","); comma < text.size())
        throw FormulaError(m_definition, comma, 1, u"a comma only parts arguments; write decimals with a point"_s);
}

void Formula::splitIntoSteps(QByteArray text)
{
    // The last call has no other inside it.
    static const QRegularExpression lastCall(uR"(.*\b(smooth|rate|integral)\()"_s);
    for (auto call = lastCall.match(QString::fromLatin1(text)); call.hasMatch();
         call = lastCall.match(QString::fromLatin1(text))) {
        const qsizetype firstEnd = endOfArgument(text, call.capturedEnd(), ",)");
        const qsizetype end = endOfArgument(text, firstEnd, ")");
        Step step{text.mid(call.capturedEnd(), firstEnd - call.capturedEnd()),
                  call.captured(1) == u"rate" ? Function::Rate : Function::Integral};
        if (call.captured(1) == u"smooth") {
            step.function = Function::Smooth;
            step.seconds = text.mid(firstEnd + 1, end - firstEnd - 1).trimmed().toDouble();
            if (step.seconds <= 0)
                throw FormulaError(m_definition, firstEnd + 1, end - firstEnd - 1,
                                   u"smooth takes its seconds as a number above 0"_s);
        }
        const qsizetype length = end + 1 - call.capturedStart(1);
        text.replace(call.capturedStart(1), length, paddedVariable(m_operands.size() + m_steps.size(), length));
        m_steps.push_back(std::move(step));
    }
    m_steps.push_back({text});
}

std::optional<Series> Formula::evaluate(const Sampler& sampler) const
{
    if ((needsTime() && !sampler.isTimed()) ||
        !std::ranges::all_of(m_operands, [&](const Operand& operand) { return findOperand(sampler, operand.name); }))
        return std::nullopt;
    std::vector<Values> inputs;
    // Parallel to the inputs.
    std::vector<bool> areMeans;
    for (const Operand& operand : m_operands) {
        const Series& series = *findOperand(sampler, operand.name);
        inputs.push_back(series.values.decoded());
        areMeans.push_back(series.isMeanSinceLast);
    }
    for (const Step& step : m_steps) {
        std::vector<size_t> used;
        Values values = calculate(step.arithmetic, inputs, used);
        const bool isMean = std::ranges::all_of(used, [&](size_t input) { return areMeans[input]; });
        if (step.function == Function::Smooth)
            values = movingMean(sampler, values, step.seconds);
        else if (step.function == Function::Rate)
            values = rateOfChange(sampler, values);
        else if (step.function == Function::Integral)
            values = runningIntegral(sampler, values, isMean);
        inputs.push_back(std::move(values));
        areMeans.push_back(step.function == Function::Rate || (step.function == Function::None && isMean));
    }
    Series series = m_series;
    series.values = std::move(inputs.back());
    series.isMeanSinceLast = areMeans.back();
    return series;
}

const Series* findOperand(const Sampler& sampler, const QString& name)
{
    const auto found = std::ranges::find(sampler.series, name, &Series::name);
    return found == sampler.series.end() || found->isState() ? nullptr : &*found;
}

} // namespace hws
