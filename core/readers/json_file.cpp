#include "core/readers/json_file.h"

#include "core/model/error.h"
#include "core/model/text.h"

namespace hws {

QJsonDocument parseJson(const QByteArray& json, const QString& file)
{
    QJsonParseError error{};
    QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (error.error == QJsonParseError::NoError)
        return document;
    // The offset lies just past the character at fault.
    const QByteArray before = json.left(std::max(error.offset - 1, 0));
    const qsizetype column = before.size() - before.lastIndexOf('\n');
    throw Error(file, before.count('\n') + 1,
                u"broken JSON at column %1: %2; mend the file or write it again"_s.arg(QString::number(column),
                                                                                       error.errorString()));
}

} // namespace hws
