import { download } from "../export/download";
import { pngFile, printImage, svgFile } from "../export/image";
import type { MenuItem } from "../ui/menu";
import { chartColors, paperColors } from "../ui/theme";
import type { Picture } from "./figure";

export function downloadItems(picture: Picture): MenuItem[] {
    const { imageStem, dataFiles } = picture.figure;
    return [
        { label: "PNG", action: async () => download(`${imageStem}.png`, await pngFile(picture, chartColors())) },
        { label: "SVG", action: () => download(`${imageStem}.svg`, svgFile(picture, chartColors())) },
        { label: "PDF", action: () => printImage(picture, paperColors) },
        ...dataFiles.map((file) => ({ label: file.label, action: () => download(file.name, file.contents(picture)) })),
    ];
}
