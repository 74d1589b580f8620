import { download } from "../export/download";
import { chartImage, pngFile, printImage, svgFile, type ImageSource } from "../export/image";
import type { MenuItem } from "../ui/menu";
import { chartColors, paperColors } from "../ui/theme";
import type { Picture } from "./figure";

export function imageItems(image: ImageSource): MenuItem[] {
    return [
        { label: "PNG", action: async () => download(`${image.imageStem}.png`, await pngFile(image, chartColors())) },
        { label: "SVG", action: () => download(`${image.imageStem}.svg`, svgFile(image, chartColors())) },
        { label: "PDF", action: () => printImage(image, paperColors) },
    ];
}

export function downloadItems(picture: Picture): MenuItem[] {
    return [
        ...imageItems(chartImage(picture)),
        ...picture.figure.dataFiles.map((file) => ({
            label: file.label,
            action: () => download(file.name, file.contents(picture)),
        })),
    ];
}
