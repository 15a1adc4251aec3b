// Runs AssetPack on ./raw with BC7 at bc7e's veryfast, and nothing else.
import { AssetPack } from '@assetpack/core';
import { compress } from '@assetpack/core/image';

const bc7 = { options: ['-U', '-u1', '-q'] };
await new AssetPack({
	entry: './raw',
	output: './out',
	strict: true,
	pipes: [compress({ png: false, jpg: false, webp: false, bc7 })],
}).run();
