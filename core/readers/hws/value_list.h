#pragma once

#include "core/model/sampler.h"
#include "core/readers/yaml_tree.h"

namespace hws {

/// A list of scalars, before anything is known about what it means.
struct ValueList {
    /// The numbers; or, where there are words, an index into them for each item. NaN is null or not finite.
    Column values;
    /// Each spelling once, in order of first appearance. Empty where every item is a number or null.
    std::vector<std::string> words;

    /// "[1, 2, 3]", cut short where it is very long.
    QString text() const;
};

/// Reads what stands between the brackets of a one-line list. Returns nothing unless it is certain that yaml-cpp
/// would read the same.
std::optional<ValueList> parseFlowList(std::string_view items);

/// Returns nothing for a list that holds lists or maps.
std::optional<ValueList> valueListOf(const YamlNode& list);

/// The number that each word stands for, put in its place; a word without one becomes NaN.
Column substituted(const Column& wordIndices, const std::vector<std::optional<double>>& numbers);

} // namespace hws
