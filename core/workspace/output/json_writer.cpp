#include "core/workspace/output/json_writer.h"

#include "core/model/text.h"

#include <cmath>

namespace hws {

JsonWriter::JsonWriter(Style style)
    : m_style(style)
{
}

JsonWriter& JsonWriter::beginObject()
{
    return open('{');
}

JsonWriter& JsonWriter::endObject()
{
    return close('}');
}

JsonWriter& JsonWriter::beginArray()
{
    return open('[');
}

JsonWriter& JsonWriter::endArray()
{
    return close(']');
}

JsonWriter& JsonWriter::key(QAnyStringView name)
{
    value(name);
    m_text += m_style == Style::Indented ? ": " : ":";
    m_followsKey = true;
    return *this;
}

JsonWriter& JsonWriter::null()
{
    return token("null");
}

JsonWriter& JsonWriter::value(QAnyStringView text)
{
    token("\"");
    for (const char byte : text.toString().toUtf8()) {
        if (byte == '"' || byte == '\\')
            m_text.append('\\').append(byte);
        else if (static_cast<unsigned char>(byte) < ' ')
            m_text.append("\\u00").append(QByteArray(1, byte).toHex());
        else
            m_text.append(byte);
    }
    m_text += '"';
    return *this;
}

JsonWriter& JsonWriter::value(const QStringList& texts)
{
    beginArray();
    for (const QString& text : texts)
        value(text);
    return endArray();
}

JsonWriter& JsonWriter::value(double number)
{
    if (!std::isfinite(number))
        return null();
    token({});
    appendExactNumber(m_text, number);
    return *this;
}

QByteArray JsonWriter::take()
{
    breakLine();
    return std::move(m_text);
}

JsonWriter& JsonWriter::token(QByteArrayView text)
{
    if (!std::exchange(m_followsKey, false) && m_depth > 0) {
        if (!m_isFirst)
            m_text += ',';
        breakLine();
    }
    m_isFirst = false;
    m_text.append(text);
    return *this;
}

JsonWriter& JsonWriter::open(char bracket)
{
    token({&bracket, 1});
    ++m_depth;
    m_isFirst = true;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket)
{
    --m_depth;
    if (!std::exchange(m_isFirst, false))
        breakLine();
    m_text += bracket;
    return *this;
}

void JsonWriter::breakLine()
{
    if (m_style == Style::Indented)
        m_text.append('\n').append(qsizetype{2} * m_depth, ' ');
}

} // namespace hws
