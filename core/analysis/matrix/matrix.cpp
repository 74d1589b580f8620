#include "core/analysis/matrix/pass_settings.h"

#include <array>

namespace hws {

bool looksLikeCampaign(const Campaign& campaign, const MatrixOptions& options)
{
    if (!options.categories.isEmpty())
        return !campaign.entries.empty();
    const auto isSwept = [](const Category& category) { return category.numbers.size() > 1; };
    return campaign.entries.size() >= PeerRule().minimumPeers ||
           (campaign.entries.size() >= 3 && std::ranges::any_of(campaign.categories, isSwept));
}

std::span<const Pass> matrixPasses()
{
    constexpr PeerRule rule;
    static const PassParameters peers{
        {u"z"_s, rule.zScore}, {u"percent"_s, rule.percent}, {u"peers"_s, double(rule.minimumPeers)}};
    // Clusters come first, so that their members are not reported once more as outliers.
    static const std::array passes{
        Pass{u"cluster"_s, Pass::Direction::Across, peers, runClusterPass},
        Pass{u"outlier"_s, Pass::Direction::Across, peers, runOutlierPass},
        Pass{u"scaling"_s, Pass::Direction::Along, {{u"percent"_s, 3}}, runSlowdownPass},
        Pass{u"amdahl"_s, Pass::Direction::Along, {}, runAmdahlPass},
        Pass{u"polynomial"_s, Pass::Direction::Along, {{u"degree"_s, 2}}, runPolynomialPass},
    };
    return passes;
}

Matrix analyseMatrix(const std::vector<const OpenRun*>& runs, const MatrixOptions& options)
{
    const std::vector<PassSetting> settings = parsePassSettings(options.passSettings);
    Matrix matrix{.campaign = placeRuns(runs, options)};
    if (!looksLikeCampaign(matrix.campaign, options) && options.extractFile.isEmpty())
        return {};
    measureRuns(matrix.campaign, options);
    for (const Pass& pass : matrixPasses()) {
        for (const PassScope& scope : passScopes(pass, settings, matrix.campaign))
            pass.run(scope, matrix);
    }
    matrix.notes.removeDuplicates();
    return matrix;
}

} // namespace hws
