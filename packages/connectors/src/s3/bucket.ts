// One bucket. Credentials, the region and the endpoint come from where the AWS tools have them.

import { createReadStream, createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { RowgateError } from "@rowgate/core";
import * as s3 from "../libraries/s3.ts";

export interface StoredObject {
  key: string;
  tag?: string;
}

const REQUESTS = { connectionTimeout: 15_000, socketTimeout: 120_000 };

const CAUSES: Partial<Record<string, string>> = {
  NoSuchBucket: "there is no such bucket",
  NoSuchKey: "there is no such object",
  AccessDenied: "access is denied",
  InvalidAccessKeyId: "the access key is not known",
  SignatureDoesNotMatch: "the secret key is wrong",
  PreconditionFailed: "it changed while the batch was being read",
  CredentialsProviderError:
    "no credentials were found: set `AWS_PROFILE`, or `AWS_ACCESS_KEY_ID` and `AWS_SECRET_ACCESS_KEY`",
  ECONNREFUSED: "the server refused the connection",
  ENOTFOUND: "the host's name is not known",
  ECONNRESET: "the connection was lost",
};

export function parseAddress(address: string): { bucket: string; key: string } {
  const [, bucket, key = ""] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/is.exec(address) ?? [];
  if (bucket) return { bucket, key };
  const hint = "Write it as `s3://bucket/prefix/`, and give credentials in the environment.";
  throw new RowgateError({ message: "the S3 address names no bucket", hint });
}

export class Bucket {
  private readonly client: InstanceType<typeof s3.S3Client>;

  constructor(
    private readonly name: string,
    private readonly signal?: AbortSignal,
  ) {
    const { env } = process;
    // It is advice to those who choose the SDK's version, which a user cannot do.
    env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
    this.client = new s3.S3Client({
      region: env.AWS_REGION ?? env.AWS_DEFAULT_REGION ?? (env.AWS_PROFILE ? undefined : "us-east-1"),
      followRegionRedirects: true,
      // Other servers than Amazon's seldom have a host name for each bucket.
      forcePathStyle: Boolean(env.AWS_ENDPOINT_URL_S3 ?? env.AWS_ENDPOINT_URL),
      requestHandler: REQUESTS,
    });
  }

  urlOf(key: string): string {
    return `s3://${this.name}/${key}`;
  }

  /** With `most`, only the first few. */
  list(Prefix: string, most?: number): Promise<StoredObject[]> {
    return this.attempt("list", Prefix, async (options) => {
      const objects: StoredObject[] = [];
      let ContinuationToken: string | undefined;
      do {
        const command = new s3.ListObjectsV2Command({ Bucket: this.name, Prefix, ContinuationToken, MaxKeys: most });
        const page = await this.client.send(command, options);
        for (const { Key, ETag } of page.Contents ?? []) if (Key) objects.push({ key: Key, tag: ETag });
        ContinuationToken = page.NextContinuationToken;
      } while (ContinuationToken && most === undefined);
      return objects;
    });
  }

  download({ key, tag }: StoredObject, path: string): Promise<void> {
    return this.attempt("read", key, async (options) => {
      const { Body } = await this.client.send(
        new s3.GetObjectCommand({ Bucket: this.name, Key: key, IfMatch: tag }),
        options,
      );
      if (!(Body instanceof Readable)) throw new Error("the answer has no body");
      await pipeline(Body, createWriteStream(path, { mode: 0o600 }), { signal: options.abortSignal });
    });
  }

  /** An object appears whole or not at all, in however many parts it is sent. */
  put(key: string, content: { path: string } | Uint8Array, Metadata?: Record<string, string>): Promise<void> {
    return this.attempt("write", key, async (options) => {
      const ContentType = /\.json$/i.test(key) ? "application/json" : undefined;
      const params = { Bucket: this.name, Key: key, ContentType, Metadata };
      if (content instanceof Uint8Array)
        await this.client.send(new s3.PutObjectCommand({ ...params, Body: content }), options);
      else {
        const Body = createReadStream(content.path, { signal: this.signal });
        await new s3.Upload({ client: this.client, params: { ...params, Body } }).done();
      }
    });
  }

  remove(key: string): Promise<void> {
    return this.attempt("remove", key, async (options) => {
      await this.client.send(new s3.DeleteObjectCommand({ Bucket: this.name, Key: key }), options);
    });
  }

  close(): void {
    this.client.destroy();
  }

  private async attempt<Result>(
    verb: string,
    key: string,
    act: (options: { abortSignal?: AbortSignal }) => Promise<Result>,
  ) {
    try {
      // Each request listens to a signal of its own, since Node warns of many listeners on one.
      return await act({ abortSignal: this.signal && AbortSignal.any([this.signal]) });
    } catch (error) {
      this.signal?.throwIfAborted();
      if (!(error instanceof Error)) throw error;
      const kind = error instanceof s3.S3ServiceException || !("code" in error) ? error.name : String(error.code);
      throw new RowgateError({
        message: `cannot ${verb} ${this.urlOf(key)}: ${CAUSES[kind] ?? error.message.split("\n")[0]}`,
      });
    }
  }
}
