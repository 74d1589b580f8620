#pragma once

#include "core/readers/hws/document_splitter.h"
#include "core/readers/hws/value_list.h"

namespace hws {

// How a list of samples leaves the text of its document, and what stays in its place.

constexpr std::string_view listTag = "!hws-viewer-list";

bool isKeyOfLongList(std::string_view key);

/// The list of a line such as "values: [1, 2]"; nothing for any other line.
std::optional<ValueList> longListOfLine(std::string_view line);

/// "key: tag index", indented like `line`.
std::string placeholder(std::string_view line, std::string_view key, std::string_view tag, size_t index);

/// A document, or a piece of one, with a placeholder for the list of each long line.
struct DocumentText {
    std::string text;
    /// One for each long line; empty where that held no list.
    std::vector<ValueList> lists;
    qint64 firstLine = 1;
    bool wasOverrun = false;
    bool isProgramOutput = false;

    /// Adds the piece that follows.
    void append(DocumentText next);
};

DocumentText liftLongLines(const DocumentPiece& piece);

} // namespace hws
