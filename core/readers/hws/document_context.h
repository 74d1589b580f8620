#pragma once

#include "core/readers/hws/lifted_document.h"

namespace hws {

/// What the parts of the reader share while they turn one document into samplers.
struct DocumentContext {
    LiftedDocument& lifted;
    const QString& file;
    std::vector<Warning>& warnings;

    void warn(WarningKind kind, qint64 line, const QString& problem, const QString& advice = {}) const
    {
        warnings.push_back(warningWithAdvice(kind, line, problem, advice));
    }
};

/// Keeps whatever is no series: a scalar or a list as one fact, a map as a fact for each of its leaves.
void addFacts(const DocumentContext& context, const YamlNode& node, const Fact& pattern, std::vector<Fact>& facts);

} // namespace hws
