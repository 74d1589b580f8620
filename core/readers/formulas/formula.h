#pragma once

#include "core/model/error.h"
#include "core/model/sampler.h"

namespace hws {

/// A mistake, with its place in the definition.
class FormulaError : public Error
{
public:
    FormulaError(const QString& definition, qsizetype start, qsizetype length, const QString& fault);

    /// What is wrong, without the place.
    const QString& fault() const { return m_fault; }
    qsizetype start() const { return m_start; }
    qsizetype length() const { return m_length; }
    /// Two lines for a terminal: the definition, and carets under the mistake.
    QString pointedAt() const;

private:
    QString m_definition;
    QString m_fault;
    qsizetype m_start;
    qsizetype m_length;
};

/// NAME[UNIT]=FORMULA. docs/questions.md has the language.
class Formula
{
public:
    struct Operand {
        /// "group.metric"
        QString name;
        qsizetype start = 0;
        qsizetype length = 0;
    };

    /// Throws FormulaError.
    explicit Formula(const QString& definition);

    /// How a formula spells the series of this name.
    static QString spelling(const QString& name);
    static QStringList functionNames();

    const QString& definition() const { return m_definition; }
    /// "derived.NAME"
    QString seriesName() const { return m_series.name(); }
    const std::vector<Operand>& operands() const { return m_operands; }
    bool needsTime() const { return m_steps.size() > 1; }

    /// Nothing where the sampler lacks an operand, or the times that a function needs.
    std::optional<Series> evaluate(const Sampler& sampler) const;

private:
    enum class Function { None, Smooth, Rate, Integral };

    /// Arithmetic on the operands and the earlier steps, and then a function of the whole series.
    struct Step {
        QByteArray arithmetic;
        Function function = Function::None;
        double seconds = 0;
    };

    qsizetype readName();
    QByteArray withOperandsAsVariables(qsizetype start);
    void checkSyntax(const QByteArray& text) const;
    void splitIntoSteps(QByteArray text);

    QString m_definition;
    Series m_series;
    std::vector<Operand> m_operands;
    std::vector<Step> m_steps;
};

/// Null where the sampler has no numbers under that name.
const Series* findOperand(const Sampler& sampler, const QString& name);

} // namespace hws
