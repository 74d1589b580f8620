#pragma once

#include <QByteArray>
#include <QStringList>

#include <concepts>
#include <optional>
#include <vector>

namespace hws {

/// Writes JSON with its keys in the order given, which QJsonObject would sort. The files that we share with the Python
/// tool fix that order. A number that is missing or not finite is null.
class JsonWriter
{
public:
    enum class Style { Indented, Compact };

    explicit JsonWriter(Style style = Style::Indented);

    JsonWriter& beginObject();
    JsonWriter& endObject();
    JsonWriter& beginArray();
    JsonWriter& endArray();
    JsonWriter& key(QAnyStringView name);

    JsonWriter& null();
    JsonWriter& value(QAnyStringView text);
    JsonWriter& value(const QStringList& texts);
    JsonWriter& value(double number);
    template <std::integral Integer>
    JsonWriter& value(Integer number)
    {
        if constexpr (std::same_as<Integer, bool>)
            return token(number ? "true" : "false");
        else
            return token(QByteArray::number(number));
    }
    template <typename T>
    JsonWriter& value(const std::optional<T>& optional)
    {
        return optional ? value(*optional) : null();
    }

    template <typename T>
    JsonWriter& field(QAnyStringView name, const T& content)
    {
        return key(name).value(content);
    }

    /// The finished text; indented text ends with a line break.
    QByteArray take();

private:
    JsonWriter& token(QByteArrayView text);
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    void breakLine();

    Style m_style;
    QByteArray m_text;
    int m_depth = 0;
    bool m_isFirst = true;
    bool m_followsKey = false;
};

/// The `format_version` of every JSON result.
constexpr QLatin1StringView dataFormatVersion("1.0");

} // namespace hws
