#include "core/analysis/matrix/figure_table.h"

#include "core/readers/yaml_tree.h"

#include <cmath>

namespace hws {
namespace {

constexpr size_t mostFigures = 1000;

bool readFigureFlag(const YamlNode::Entry& entry, const QString& file)
{
    const QString text = entry.value->text().toLower();
    if (text != u"true" && text != u"false" && text != u"yes" && text != u"no")
        throw Error(file, entry.line, u"%1 is \"%2\"; write true or false"_s.arg(entry.key, entry.value->text()));
    return text == u"true" || text == u"yes";
}

QRegularExpression readFigurePattern(const YamlNode::Entry& entry, const QString& file)
{
    QRegularExpression pattern(entry.value->text(), QRegularExpression::MultilineOption);
    if (!pattern.isValid())
        throw Error(file, entry.line, u"the regular expression is broken: %1; correct it"_s.arg(pattern.errorString()));
    if (pattern.captureCount() < 1)
        throw Error(file, entry.line, u"the regular expression has no group; put the number in parentheses"_s);
    return pattern;
}

FigureRule readFigureRule(const YamlNode& node, const QString& file)
{
    FigureRule rule;
    for (const YamlNode::Entry& entry : node.entries) {
        if (entry.key == u"name")
            rule.name = entry.value->text();
        else if (entry.key == u"regex" || entry.key == u"pattern")
            rule.pattern = readFigurePattern(entry, file);
        else if (entry.key == u"unit")
            rule.unit = entry.value->text();
        else if (entry.key == u"higher_is_better")
            rule.higherIsBetter = readFigureFlag(entry, file);
        else if (entry.key == u"test")
            rule.isTested = readFigureFlag(entry, file);
        else
            throw Error(
                file, entry.line,
                u"\"%1\" is no key of a figure; use name, regex, unit, higher_is_better or test"_s.arg(entry.key));
    }
    if (rule.name.isEmpty() || rule.pattern.pattern().isEmpty())
        throw Error(file, node.line, u"this figure lacks a name or a regex; give it both"_s);
    return rule;
}

} // namespace

std::vector<FigureRule> parseFigureTable(const QString& yaml, const QString& file)
{
    if (yaml.isEmpty() && file.isEmpty())
        return {};
    const std::vector<YamlNode::Ptr> documents = parseYaml(yaml.toStdString(), file);
    const YamlNode* root = documents.size() == 1 ? documents.front().get() : nullptr;
    if (const YamlNode* version = root ? root->find(u"version") : nullptr; version && version->text() != u"1")
        throw Error(file, version->line, u"version %1 is unknown; this program reads version 1"_s.arg(version->text()));
    const YamlNode* list = root && root->isMap() ? root->find(u"figures") : root;
    if (!list || list->items.empty() || list->items.size() > mostFigures)
        throw Error(
            file, 0,
            u"is no table of figures; write \"figures:\" and a list of up to %1, each with a name and a regex"_s.arg(
                mostFigures));

    std::vector<FigureRule> rules;
    for (const YamlNode::Ptr& item : list->items) {
        FigureRule rule = readFigureRule(*item, file);
        if (std::ranges::find(rules, rule.name, &FigureRule::name) != rules.end())
            throw Error(file, item->line, u"the name \"%1\" is used twice; rename one"_s.arg(rule.name));
        rules.push_back(std::move(rule));
    }
    return rules;
}

std::optional<double> extractFigure(const FigureRule& rule, const Run& run, std::vector<Warning>& warnings)
{
    const QRegularExpressionMatch match = rule.pattern.match(run.programOutput);
    if (!match.hasMatch())
        return std::nullopt;
    QString text = match.captured(1).trimmed();
    // One comma alone could as well be a decimal mark.
    static const QRegularExpression grouped(uR"(^[-+]?\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,})$)"_s);
    if (text.contains(u',') && grouped.match(text).hasMatch())
        text.remove(u',');
    bool isNumber = false;
    const double value = text.toDouble(&isNumber);
    if (isNumber && std::isfinite(value))
        return value;
    warnings.push_back(
        {WarningKind::Figure, 0,
         u"%1 is \"%2\", which is no plain number, and was left out; check the regex and the locale"_s.arg(
             rule.name, text.left(40)),
         run.sources.empty() ? run.label : run.sources.front().path});
    return std::nullopt;
}

} // namespace hws
