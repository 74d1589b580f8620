#include "core/export/report/page_html.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/workspace/output/compression.h"

#include <QCryptographicHash>
#include <QResource>

namespace hws {
namespace {

/// The page's script sets the theme first of all. Without this, a file that ends before that script would stay blank.
/// A message in the markup would do too, but laying it out delays every opening.
constexpr const char* startCheck =
    "onload = function () { if (!document.documentElement.dataset.theme) document.body.textContent = "
    "'This report has not started. It needs the whole file, and a browser from 2023 or later.'; };";

QByteArray pageResource(const QString& name)
{
    const QResource resource(u":/report/"_s + name);
    if (!resource.isValid())
        throw Error(u"this build lacks the report's %1; build the program again"_s.arg(name));
    return resource.uncompressedData();
}

QByteArray integrityOf(const QByteArray& contents)
{
    return "sha384-" + QCryptographicHash::hash(contents, QCryptographicHash::Sha384).toBase64();
}

QByteArray licenceNotices()
{
    const QByteArray text = "lz-string\n\n" + pageResource(u"lz-string.license"_s);
    return "<pre id=\"licences\" hidden>" + QString::fromUtf8(text).toHtmlEscaped().toUtf8() + "</pre>\n";
}

/// A zlib stream, which is what qCompress gives after its four bytes of length.
QByteArray deflated(const QByteArray& bytes)
{
    constexpr int fastLevel = 3;
    return compressed(bytes, fastLevel).sliced(4);
}

} // namespace

QByteArrayList pageHtml(const QString& title, const QByteArray& index, const std::vector<QByteArray>& blocks)
{
    const QByteArray style = pageResource(u"page.css"_s);
    const QByteArray script = pageResource(u"page.js"_s);
    const QByteArray policy = "default-src 'none'; script-src '" + integrityOf(startCheck) + "' '" +
                              integrityOf(script) + "'; style-src '" + integrityOf(style) +
                              "'; img-src data:; base-uri 'none'; form-action 'none'";

    QByteArray html = "<!DOCTYPE html>\n<html lang=\"en\" data-drawn=\"false\">\n<head>\n<meta charset=\"utf-8\">\n";
    html += R"(<meta http-equiv="Content-Security-Policy" content=")" + policy + "\">\n";
    html += "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";
    html += "<meta name=\"generator\" content=\"hws-viewer " HWS_VERSION "\">\n<link rel=\"icon\" href=\"data:,\">\n";
    html.append("<script>").append(startCheck).append("</script>\n");
    html += "<title>" + title.toHtmlEscaped().toUtf8() + "</title>\n<style>" + style + "</style>\n</head>\n<body>\n";
    html += "<div id=\"app\"><noscript>This report needs JavaScript.</noscript></div>\n" + licenceNotices();
    html += R"(<script type="text/plain" id="index">)" + deflated(index).toBase64() + "</script>\n";
    html += "<script>" + script + "</script>\n";

    QByteArrayList pieces{html};
    for (size_t block = 0; block < blocks.size(); ++block)
        pieces << R"(<script type="text/plain" id="block-)" + QByteArray::number(block) + "\">" << blocks[block]
               << "</script>\n";
    return pieces << "</body>\n</html>\n";
}

} // namespace hws
